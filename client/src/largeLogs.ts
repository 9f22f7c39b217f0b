import * as vscode from 'vscode';
import { plainText, showFailure } from './commands';
import { openOneMatch } from './filterLog';
import type { FollowedLogs } from './followLog';
import { isSameUri, nameOf, openTabUris } from './logs';
import type { Server } from './server';

/** Above this, VS Code shows a file but never hands it to extensions. */
const HIDDEN_BYTES = 50 * 1024 * 1024;

async function offerAlternatives(server: Server, log: vscode.Uri, size: number): Promise<void> {
  const actions: Record<string, () => Thenable<unknown>> = {
    'Match Report': () => vscode.commands.executeCommand('rptLens.showReport', log),
    'One Match': () => openOneMatch(server, log),
    'Filter Log': () => vscode.commands.executeCommand('rptLens.filterLog', log),
  };
  const message = `${nameOf(log)} is ${Math.round(size / 2 ** 20)} MiB, and VS Code hides files over 50 MiB from extensions. Hover and F12 work in a view of it, read from disk.`;
  const choice = await vscode.window.showWarningMessage(plainText(message), ...Object.keys(actions));
  if (choice) await actions[choice]!();
}

/** Notices a log that is too large to be given to us, says so once, and has it checked from disk while its tab is open. */
export function watchLargeLogs(server: Server, followed: FollowedLogs): vscode.Disposable {
  const told = new Set<string>();
  const checked = new Set<string>();
  const opened = async (log: vscode.Uri): Promise<void> => {
    const uri = log.toString();
    const isGiven = vscode.workspace.textDocuments.some((document) => isSameUri(document.uri, log));
    const size = isGiven
      ? 0
      : await vscode.workspace.fs.stat(log).then(
          (stat) => stat.size,
          () => 0,
        );
    if (size <= HIDDEN_BYTES || checked.has(uri)) return;
    checked.add(uri);
    if (!followed.has(log)) await server.request('rptLens/watch', { uri, mode: 'check' });
    if (told.has(uri)) return;
    told.add(uri);
    await offerAlternatives(server, log, size);
  };
  const review = (): void => {
    const logs = openTabUris().filter(({ scheme, path }) => scheme === 'file' && /\.rpt$/i.test(path));
    for (const log of logs) opened(log).catch(showFailure);
    for (const uri of checked) {
      if (logs.some((log) => isSameUri(log, uri))) continue;
      checked.delete(uri);
      if (!followed.has(vscode.Uri.parse(uri))) {
        server.request('rptLens/watch', { uri, mode: 'none' }).catch(showFailure);
      }
    }
  };
  review();
  return vscode.window.tabGroups.onDidChangeTabs(
    ({ opened: added, closed }) => added.length + closed.length > 0 && review(),
  );
}
