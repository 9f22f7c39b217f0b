import { cpSync, readFileSync } from 'node:fs';
import { expect, onTestFinished, test } from 'vitest';
import { findChromium } from '../../scripts/lib/chromium.mjs';
import { findCodeServer } from '../../scripts/lib/code-server.mjs';
import { inProject } from '../../scripts/lib/project.mjs';
import { openWorkbench } from '../../scripts/lib/workbench.mjs';
import { temporaryFolder } from '../support/folder';

const hasEditor = Boolean(findCodeServer() && findChromium());
if (!hasEditor)
  process.stderr.write('\nTHE TEST THAT CLICKS IN THE REPORT WAS SKIPPED: it needs code-server and Chromium.\n\n');

function lineOf(file: string, text: string): number {
  const lines = readFileSync(inProject('examples', file), 'utf8').split('\n');
  return lines.findIndex((line) => line.includes(text)) + 1;
}

// An extension cannot reach into its own webview, so this one is driven from outside the editor.
test.runIf(hasEditor)(
  'a click in the report goes to the line, in the log and in the source',
  { timeout: 240_000 },
  async () => {
    const folder = temporaryFolder();
    cpSync(inProject('examples'), folder, { recursive: true });
    const workbench = await openWorkbench({ folder, vsix: undefined });
    onTestFinished(() => workbench.close());
    const { page } = workbench;
    const shownPlace = async (): Promise<string> => {
      const tab = await page.locator('.editor-group-container.active .tab.active').getAttribute('data-resource-name');
      const [selection] = await page.locator('[id="status.editor.selection"]').allInnerTexts();
      return `${tab}:${/Ln (\d+)/.exec(selection ?? '')?.[1]}`;
    };

    await workbench.openFile('server.RPT');
    await page.locator('.codelens-decoration a', { hasText: 'Report: Match 2' }).click({ timeout: 90_000 });
    const error = workbench.webview().locator('tr', { hasText: 'Undefined variable in expression: _cargo' }).first();

    await error.locator('td:not(.link)').first().click({ timeout: 60_000 });
    await expect
      .poll(shownPlace, { timeout: 30_000 })
      .toBe(`server.RPT:${lineOf('server.RPT', 'Error Undefined variable')}`);

    await workbench.runCommand('RPT Lens: Show Match Report');
    await error.locator('td.link').click();
    const source = lineOf('Outpost.Chernarus/Server/Convoy.sqf', 'SUPPLYRUN|v1|LOST');
    await expect.poll(shownPlace, { timeout: 30_000 }).toBe(`Convoy.sqf:${source}`);
  },
);
