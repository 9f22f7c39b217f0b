import * as vscode from 'vscode';
import type { NotesAddress } from '../../server/src/lsp/protocol';
import { command } from './commands';
import { nameOf } from './logs';
import type { Server } from './server';

const NOTES_SCHEME = 'rpt-lens-notes';

/** VS Code's preview refuses `file:` links, and opens an absolute path from the same scheme as its page. */
function withOpenableLinks(markdown: string): string {
  return markdown.replace(/\]\((file:[^#\s)]+)#L(\d+)[\d,]*/g, (_link, uri: string, line: string) => {
    const { path } = vscode.Uri.parse(uri);
    return `](${vscode.env.uriScheme}://file${encodeURI(path).replace(/[()]/g, (char) => `%${char.charCodeAt(0).toString(16)}`)}:${line}`;
  });
}

/** Pages to read: the manual's section on a diagnostic code, and the reference's notes on a file or a module. */
export function providePages(server: Server, extensionUri: vscode.Uri): vscode.Disposable[] {
  const preview = (uri: vscode.Uri): Thenable<unknown> =>
    vscode.commands.executeCommand('markdown.showPreviewToSide', uri);
  return [
    vscode.workspace.registerTextDocumentContentProvider(NOTES_SCHEME, {
      provideTextDocumentContent: async ({ query }) =>
        withOpenableLinks(await server.request('rptLens/notes', JSON.parse(query) as NotesAddress)),
    }),
    command('showNotes', (address: NotesAddress) => {
      const name = 'file' in address ? nameOf(vscode.Uri.parse(address.file)) : address.module;
      return preview(vscode.Uri.from({ scheme: NOTES_SCHEME, path: `/${name}.md`, query: JSON.stringify(address) }));
    }),
    command('explainCode', (code: string) =>
      preview(vscode.Uri.joinPath(extensionUri, 'docs', 'diagnostics.md').with({ fragment: code })),
    ),
  ];
}
