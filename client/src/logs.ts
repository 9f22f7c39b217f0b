import * as vscode from 'vscode';
import { LOG_LANGUAGE, VIEW_SCHEME, type ViewAddress } from '../../server/src/lsp/protocol';

export function nameOf(uri: vscode.Uri): string {
  return uri.path.slice(uri.path.lastIndexOf('/') + 1);
}

export function isSameUri(a: vscode.Uri | string, b: vscode.Uri | string): boolean {
  const [first, second] = [a, b].map((uri) => (typeof uri === 'string' ? vscode.Uri.parse(uri) : uri).toString());
  return first === second;
}

export function viewAddressOf(uri: vscode.Uri): ViewAddress | undefined {
  return uri.scheme === VIEW_SCHEME ? (JSON.parse(uri.query) as ViewAddress) : undefined;
}

/** A view stands for the log that it shows. */
export function wholeLogOf(uri: vscode.Uri): vscode.Uri {
  const address = viewAddressOf(uri);
  return address ? vscode.Uri.parse(address.log) : uri;
}

/** Tabs are the only sign of a file that is too large for extensions to be given. */
export function uriOfTab(tab: vscode.Tab | undefined): vscode.Uri | undefined {
  return tab?.input instanceof vscode.TabInputText ? tab.input.uri : undefined;
}

export function openTabUris(): vscode.Uri[] {
  return vscode.window.tabGroups.all.flatMap(({ tabs }) => tabs.flatMap((tab) => uriOfTab(tab) ?? []));
}

export function isLog(uri: vscode.Uri): boolean {
  const document = vscode.workspace.textDocuments.find((candidate) => isSameUri(candidate.uri, uri));
  return document ? document.languageId === LOG_LANGUAGE : /\.rpt$/i.test(uri.path);
}

export function activeLog(): vscode.Uri | undefined {
  const uri = uriOfTab(vscode.window.tabGroups.activeTabGroup.activeTab);
  return uri && isLog(uri) ? uri : undefined;
}

/** The log that a command is about: the one it was given, the active one, the only open one, or one that the user picks. */
export async function targetLog(given: vscode.Uri | string | undefined): Promise<vscode.Uri | undefined> {
  const uri = typeof given === 'string' ? vscode.Uri.parse(given) : (given ?? activeLog());
  if (uri) return wholeLogOf(uri);
  const open = [
    ...new Map(
      openTabUris()
        .filter(isLog)
        .map(wholeLogOf)
        .map((log) => [log.toString(), log]),
    ).values(),
  ];
  if (open.length === 1) return open[0];
  if (open.length > 1) {
    const items = open.map((log) => ({ label: nameOf(log), description: vscode.workspace.asRelativePath(log), log }));
    return (await vscode.window.showQuickPick(items, { placeHolder: 'Which log?' }))?.log;
  }
  return (
    await vscode.window.showOpenDialog({
      title: 'Choose a log',
      filters: { 'Arma logs': ['rpt', 'RPT', 'log', 'txt'] },
    })
  )?.[0];
}

/** Works on a file of any size. `line` counts from 0. */
export async function revealLine(uri: vscode.Uri, line: number, fallbackColumn?: vscode.ViewColumn): Promise<void> {
  const group = vscode.window.tabGroups.all.find(({ tabs }) => tabs.some((tab) => isSameUri(uriOfTab(tab) ?? '', uri)));
  const options: vscode.TextDocumentShowOptions = {
    selection: new vscode.Range(line, 0, line, 0),
    viewColumn: group?.viewColumn ?? fallbackColumn,
  };
  await vscode.commands.executeCommand('vscode.open', uri, options);
}
