import assert from 'node:assert/strict';
import { setTimeout as delay } from 'node:timers/promises';
import * as vscode from 'vscode';

/** Repeats `check` until it stops throwing, and returns its result. The server answers in its own time. */
export async function eventually<T>(check: () => T | PromiseLike<T>, timeoutMs = 20_000): Promise<T> {
  const deadline = Date.now() + timeoutMs;
  for (;;) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > deadline) throw error;
      await delay(100);
    }
  }
}

/** The workspace is a scratch copy of examples/, shared by all tests of a run. */
export function workspaceUri(relativePath: string): vscode.Uri {
  return vscode.Uri.joinPath(vscode.workspace.workspaceFolders![0]!.uri, relativePath);
}

export async function openDocument(relativePath: string): Promise<vscode.TextDocument> {
  const editor = await vscode.window.showTextDocument(workspaceUri(relativePath));
  return editor.document;
}

export async function createDocument(relativePath: string, text: string): Promise<vscode.TextDocument> {
  await vscode.workspace.fs.writeFile(workspaceUri(relativePath), Buffer.from(text));
  return openDocument(relativePath);
}

/** Where `marked` first occurs: at its `‸`, or else at its start. */
export function positionOf(document: vscode.TextDocument, marked: string): vscode.Position {
  const text = marked.replace('‸', '');
  const start = document.getText().indexOf(text);
  assert.ok(start >= 0, `${document.uri.path} does not contain ${text}`);
  return document.positionAt(start + Math.max(0, marked.indexOf('‸')));
}
