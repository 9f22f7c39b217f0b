import { randomUUID } from 'node:crypto';
import * as vscode from 'vscode';
import { command, messageOf, showFailure, throttled } from '../commands';
import { isSameUri, nameOf, revealLine, targetLog } from '../logs';
import type { Server } from '../server';
import type { HostMessage, PageMessage } from './page/messages';

function pageHtml(webview: vscode.Webview, dist: vscode.Uri): string {
  const nonce = randomUUID();
  const asset = (name: string): string => webview.asWebviewUri(vscode.Uri.joinPath(dist, name)).toString();
  const policy = `default-src 'none'; script-src 'nonce-${nonce}'; style-src ${webview.cspSource}; base-uri 'none'; form-action 'none'`;
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="stylesheet" href="${asset('report-page.css')}">
</head>
<body><div id="app"></div><script nonce="${nonce}" src="${asset('report-page.js')}"></script></body>
</html>`;
}

/** The match report of one log. */
class ReportPanel {
  readonly panel: vscode.WebviewPanel;
  /** Sends the report as it is now. */
  readonly update = throttled(() => this.sendReport(), 1000);
  /** Selected with the next report that is sent. */
  private match: number | undefined;
  private isReady = false;

  constructor(
    private readonly server: Server,
    readonly log: vscode.Uri,
    dist: vscode.Uri,
  ) {
    const options = {
      enableScripts: true,
      enableFindWidget: true,
      retainContextWhenHidden: true,
      localResourceRoots: [dist],
    };
    this.panel = vscode.window.createWebviewPanel(
      'rptLens.report',
      `Report: ${nameOf(log)}`,
      vscode.ViewColumn.Active,
      options,
    );
    this.panel.webview.onDidReceiveMessage((message: PageMessage) => this.answer(message).catch(showFailure));
    this.panel.onDidDispose(() => (this.isReady = false));
    this.panel.webview.html = pageHtml(this.panel.webview, dist);
  }

  show(match: number | undefined): void {
    this.match = match;
    this.panel.reveal();
    this.update();
  }

  private async post(message: Promise<HostMessage>): Promise<void> {
    const ready = await message.catch((error: unknown): HostMessage => ({ type: 'error', message: messageOf(error) }));
    if (this.isReady) await this.panel.webview.postMessage(ready);
  }

  private async sendReport(): Promise<void> {
    if (!this.isReady) return;
    const { match, log } = this;
    this.match = undefined;
    await this.post(
      this.server
        .request('rptLens/report', { uri: log.toString() })
        .then((report) => ({ type: 'report', name: nameOf(log), report, match })),
    );
  }

  private async answer(message: PageMessage): Promise<void> {
    const uri = this.log.toString();
    switch (message.type) {
      case 'ready':
        this.isReady = true;
        return this.sendReport();
      case 'reveal':
        return revealLine(this.log, message.line - 1, vscode.ViewColumn.Beside);
      case 'openSource':
        return revealLine(vscode.Uri.parse(message.file), message.line - 1, vscode.ViewColumn.Beside);
      case 'series':
        return this.post(
          this.server.request('rptLens/series', { ...message, uri }).then((chart) => ({ ...message, chart })),
        );
      case 'export':
        return this.export();
    }
  }

  private async export(): Promise<void> {
    const defaultUri =
      this.log.scheme === 'file' ? this.log.with({ path: this.log.path.replace(/(?:\.\w+)?$/, '.html') }) : undefined;
    const target = await vscode.window.showSaveDialog({ defaultUri, filters: { 'Web page': ['html'] } });
    if (!target) return;
    if (isSameUri(target, this.log)) throw new Error('The report cannot be saved over its log.');
    await vscode.workspace.fs.writeFile(
      target,
      Buffer.from(await this.server.request('rptLens/reportHtml', { uri: this.log.toString() })),
    );
  }
}

export function provideReports(server: Server, extensionUri: vscode.Uri): vscode.Disposable[] {
  const panels = new Set<ReportPanel>();
  const panelOf = (log: vscode.Uri | string): ReportPanel | undefined =>
    [...panels].find((panel) => isSameUri(panel.log, log));
  const open = (log: vscode.Uri): ReportPanel => {
    const report = new ReportPanel(server, log, vscode.Uri.joinPath(extensionUri, 'dist'));
    panels.add(report);
    report.panel.onDidDispose(() => panels.delete(report));
    return report;
  };
  return [
    server.onLogChanged(({ uri }) => panelOf(uri)?.update()),
    command('showReport', async (given?: vscode.Uri | string, match?: unknown) => {
      const log = await targetLog(given);
      if (log) (panelOf(log) ?? open(log)).show(typeof match === 'number' ? match : undefined);
    }),
  ];
}
