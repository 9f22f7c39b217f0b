import * as vscode from 'vscode';
import { command, setContext, showFailure } from './commands';
import { activeLog, isSameUri, nameOf, openTabUris, targetLog, viewAddressOf, wholeLogOf } from './logs';
import { openView } from './logViews';
import type { Server } from './server';

function scrollToEnd(editor: vscode.TextEditor): void {
  const end = editor.document.lineCount - 1;
  // More than the last line, which after a rotation would stand alone at the top.
  editor.revealRange(new vscode.Range(Math.max(0, end - 10), 0, end, 0));
}

/** Tails logs from disk. A log is followed until the user stops it, or closes its live view. */
export class FollowedLogs implements vscode.Disposable {
  private readonly followed = new Set<string>();
  private readonly lineCounts = new WeakMap<vscode.TextDocument, number>();
  private readonly item = vscode.window.createStatusBarItem('following', vscode.StatusBarAlignment.Right, 102);
  private readonly disposables: vscode.Disposable[];

  constructor(private readonly server: Server) {
    Object.assign(this.item, {
      name: 'RPT Lens Following',
      command: 'rptLens.stopFollowing',
      text: '$(eye) Following',
      tooltip: 'Click to stop following this log.',
    });
    this.disposables = [
      this.item,
      command('followLog', (given?: vscode.Uri | string) => this.follow(given)),
      command('stopFollowing', async (given?: vscode.Uri | string) => this.stop((await targetLog(given))?.toString())),
      vscode.window.onDidChangeActiveTextEditor(() => this.showState()),
      vscode.workspace.onDidChangeTextDocument(({ document }) => this.keepEndInView(document)),
      vscode.window.tabGroups.onDidChangeTabs(({ closed }) => closed.length > 0 && this.stopClosed()),
    ];
  }

  has(log: vscode.Uri): boolean {
    return this.followed.has(log.toString());
  }

  dispose(): void {
    vscode.Disposable.from(...this.disposables).dispose();
  }

  private async follow(given: vscode.Uri | string | undefined): Promise<void> {
    const log = await targetLog(given);
    if (!log) return;
    if (log.scheme !== 'file') throw new Error(`${nameOf(log)} is not a file on disk, so there is nothing to follow.`);
    await this.server.request('rptLens/watch', { uri: log.toString(), mode: 'follow' });
    const editor = await openView(log, { tail: true });
    this.followed.add(log.toString());
    this.lineCounts.set(editor.document, editor.document.lineCount);
    scrollToEnd(editor);
    this.showState();
  }

  private async stop(uri: string | undefined): Promise<void> {
    if (uri === undefined || !this.followed.delete(uri)) return;
    this.showState();
    const isStillOpen = openTabUris().some((open) => isSameUri(open, uri));
    await this.server.request('rptLens/watch', { uri, mode: 'none' });
    if (isStillOpen) await this.server.request('rptLens/watch', { uri, mode: 'check' });
  }

  private stopClosed(): void {
    const live = openTabUris()
      .filter((uri) => viewAddressOf(uri)?.filter.tail)
      .map(wholeLogOf);
    for (const uri of this.followed) if (!live.some((log) => isSameUri(log, uri))) this.stop(uri).catch(showFailure);
  }

  /** A reader who has scrolled up is left where they are. */
  private keepEndInView(document: vscode.TextDocument): void {
    if (!viewAddressOf(document.uri) || !this.has(wholeLogOf(document.uri))) return;
    const before = Math.min(this.lineCounts.get(document) ?? Infinity, document.lineCount);
    this.lineCounts.set(document, document.lineCount);
    for (const editor of vscode.window.visibleTextEditors) {
      if (editor.document === document && (editor.visibleRanges.at(-1)?.end.line ?? 0) >= before - 2) {
        scrollToEnd(editor);
      }
    }
  }

  private showState(): void {
    const log = activeLog();
    const isFollowing = log !== undefined && this.has(wholeLogOf(log));
    setContext('isFollowing', isFollowing);
    if (isFollowing) this.item.show();
    else this.item.hide();
  }
}
