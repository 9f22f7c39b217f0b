import assert from 'node:assert/strict';
import { appendFileSync, mkdtempSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { afterEach, describe, it } from 'mocha';
import * as vscode from 'vscode';
import { closeEditors, cursorPlace, eventually, hoverAt, openDocument, placeCursor, problemsIn } from '../helpers';

function activeView(): Promise<vscode.TextDocument> {
  return eventually(() => {
    const document = vscode.window.activeTextEditor?.document;
    assert.equal(document?.uri.scheme, 'rpt-lens');
    return document;
  });
}

const linesOf = (document: vscode.TextDocument): string[] => document.getText().split(/\r?\n/).filter(Boolean);

describe('views of a log', () => {
  afterEach(closeEditors);

  it('filters a log, keeps the hover, and leads back to the original line', async () => {
    const log = await openDocument('server.RPT');
    await vscode.commands.executeCommand('rptLens.filterLog', log.uri, { families: ['SUPPLYRUN'] });
    const view = await activeView();
    assert.deepEqual(
      linesOf(view),
      linesOf(log).filter((line) => line.startsWith('"SUPPLYRUN|')),
    );
    await eventually(async () => assert.match(await hoverAt(view, 'elap‸sed'), /How long the drive took/));
    await placeCursor(view, 'STAL‸LED');
    const { text } = await eventually(() => {
      assert.match(cursorPlace().text, /STALLED/);
      return cursorPlace();
    });
    await vscode.commands.executeCommand('rptLens.goToOriginalLine');
    await eventually(() => assert.deepEqual(cursorPlace(), { name: 'server.RPT', text }));
  });

  it('follows a log outside the workspace through an append and a rotation', async () => {
    const folder = mkdtempSync(path.join(tmpdir(), 'rpt-lens-'));
    const file = path.join(folder, 'live.RPT');
    const [first, second, third] = ['"Starting"', '"GRPBUDGET|v1|0|west=any|east=0|guer=1|cap=144"', '"Restarted"'];
    try {
      writeFileSync(file, `${first}\r\n`);
      await vscode.commands.executeCommand('rptLens.followLog', vscode.Uri.file(file));
      const view = await activeView();
      assert.deepEqual(linesOf(view), [first]);

      appendFileSync(file, `${second}\r\n`);
      await eventually(() => assert.deepEqual(linesOf(view), [first, second]));
      await eventually(() => assert.deepEqual(problemsIn(view), ['invalid-value any']));

      renameSync(file, path.join(folder, 'old.RPT'));
      writeFileSync(file, `${third}\r\n`);
      await eventually(() => assert.deepEqual(linesOf(view), [third]));
      await eventually(() => assert.deepEqual(problemsIn(view), []));
    } finally {
      await closeEditors();
      rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
    }
  });
});
