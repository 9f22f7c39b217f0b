import assert from 'node:assert/strict';
import { describe, it } from 'mocha';
import * as vscode from 'vscode';
import { createDocument, eventually, openDocument, positionOf } from '../helpers';

describe('languages', () => {
  // The names differ in more than case, for file systems that ignore it.
  for (const name of ['upper.RPT', 'lower.rpt', 'mixed.Rpt']) {
    it(`opens ${name} as a log`, async () => {
      const document = await createDocument(name, 'Version 1.64.144629\r\n');
      assert.equal(document.languageId, 'arma-rpt');
      await vscode.workspace.fs.delete(document.uri);
    });
  }

  it('opens a script as SQF', async () => {
    const document = await openDocument('Outpost.Chernarus/init.sqf');
    assert.equal(document.languageId, 'sqf');
  });

  it('selects one key of a telemetry line as a word', async () => {
    const log = await openDocument('server.RPT');
    await eventually(() => {
      assert.equal(log.getText(log.getWordRangeAtPosition(positionOf(log, '|hc_‸fps='))), 'hc_fps');
    });
  });

  it('allows comments in a project file, and checks it against the schema', async () => {
    const document = await createDocument('nested/.rpt-lens.json', '// A comment\n{ "familys": {} }\n');
    assert.equal(document.languageId, 'jsonc');
    await eventually(() => {
      const messages = vscode.languages.getDiagnostics(document.uri).map(({ message }) => message);
      assert.ok(messages.includes('Property familys is not allowed.'), messages.join('\n'));
    });
    await vscode.workspace.fs.delete(vscode.Uri.joinPath(document.uri, '..'), { recursive: true });
  });
});
