import * as vscode from 'vscode';
import { command } from './commands';

const PROJECT_FILE = '.rpt-lens.json';
const NEW_PROJECT_FILE = '{\n  "formatVersion": 1,\n  "families": {}\n}\n';

async function workspaceProjectFile(): Promise<vscode.Uri | undefined> {
  const folders = vscode.workspace.workspaceFolders ?? [];
  if (folders.length === 0) throw new Error(`Open a folder first: ${PROJECT_FILE} stands at its root.`);
  const folder = folders.length === 1 ? folders[0] : await vscode.window.showWorkspaceFolderPick();
  if (!folder) return undefined;
  const uri = vscode.Uri.joinPath(folder.uri, PROJECT_FILE);
  await vscode.workspace.fs
    .stat(uri)
    .then(undefined, () => vscode.workspace.fs.writeFile(uri, Buffer.from(NEW_PROJECT_FILE)));
  return uri;
}

/** After a quick fix has added `name`, the cursor goes to where its description is to be typed. */
async function openProjectFile(given?: string, name?: string): Promise<void> {
  const uri = given === undefined ? await workspaceProjectFile() : vscode.Uri.parse(given);
  const editor = uri && (await vscode.window.showTextDocument(uri));
  if (!editor || name === undefined) return;
  const text = editor.document.getText();
  const blank = text.indexOf('""', text.lastIndexOf(`${JSON.stringify(name)}:`));
  const position = editor.document.positionAt(blank + 1);
  editor.selection = new vscode.Selection(position, position);
  editor.revealRange(editor.selection);
}

async function showLogLines(uri: string, { line, character }: { line: number; character: number }): Promise<void> {
  const at = [vscode.Uri.parse(uri), new vscode.Position(line, character)];
  const locations = await vscode.commands.executeCommand<vscode.Location[]>('vscode.executeReferenceProvider', ...at);
  await vscode.commands.executeCommand('editor.action.showReferences', ...at, locations);
}

function toggleInlayHints(): Thenable<void> {
  const settings = vscode.workspace.getConfiguration('rptLens');
  const isSetHere = settings.inspect('inlayHints.enabled')?.workspaceValue !== undefined;
  return settings.update('inlayHints.enabled', !settings.get('inlayHints.enabled'), !isSetHere);
}

/** The small commands that need nothing but the editor. */
export function registerEditorCommands(extensionUri: vscode.Uri): vscode.Disposable[] {
  const openExample = async (): Promise<void> => {
    // Opening a script of the example brings its mission along, whatever the workspace is.
    await vscode.window.showTextDocument(
      vscode.Uri.joinPath(extensionUri, 'examples', 'Outpost.Chernarus', 'init.sqf'),
      { preview: false },
    );
    await vscode.window.showTextDocument(vscode.Uri.joinPath(extensionUri, 'examples', 'server.RPT'), {
      preview: false,
    });
  };
  return [
    command('openProjectFile', openProjectFile),
    command('showLogLines', showLogLines),
    command('toggleInlayHints', toggleInlayHints),
    command('openExample', openExample),
  ];
}
