// Takes the pictures of the README and the walkthrough, in a real editor on the example.
import { mkdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { buildOrExit } from './lib/programs.mjs';
import { inProject } from './lib/project.mjs';

buildOrExit();
const { scratchExample } = await import('./lib/scratch.mjs');
const { openWorkbench } = await import('./lib/workbench.mjs');

const folder = scratchExample();
const pictures = inProject('media', 'screenshots');
mkdirSync(pictures, { recursive: true });
const settings = {
  'editor.minimap.enabled': false,
  'window.commandCenter': false,
  'workbench.activityBar.location': 'hidden',
};
const workbench = await openWorkbench({ folder, settings, viewport: { width: 1180, height: 600 } });
const { page } = workbench;

/** Opens a file with the cursor at the `‸` of `marked`, in the first line that has it. */
async function openAt(file, marked) {
  const lines = readFileSync(path.join(folder, file), 'utf8').split('\n');
  const text = marked.replace('‸', '');
  const line = lines.findIndex((candidate) => candidate.includes(text));
  if (line < 0) throw new Error(`${file} no longer has ${text}`);
  await workbench.openFile(file);
  await workbench.goTo(line + 1, lines[line].indexOf(text) + marked.indexOf('‸') + 1);
}

async function take(name) {
  // Colours and code lenses are drawn a moment after the text.
  await page.waitForTimeout(1500);
  await workbench.screenshot(path.join(pictures, `${name}.png`));
  await page.keyboard.press('Escape');
}

try {
  await workbench.runCommand('View: Toggle Primary Side Bar Visibility');
  await openAt('server.RPT', '|hc_‸fps=-1');
  await workbench.showHover(/Written by/);
  await take('hover');

  await workbench.runCommand('RPT Lens: Show Match Report');
  await page.setViewportSize({ width: 1180, height: 820 });
  await workbench.webview().locator('canvas').first().waitFor();
  await take('report');
  await page.setViewportSize({ width: 1180, height: 600 });

  await workbench.runCommand('View: Close Editor');
  await openAt(path.join('Outpost.Chernarus', 'Server', 'Heartbeat.sqf'), '"|groups‸=');
  await page.keyboard.type('Total');
  await workbench.showHover(/breaks the format/);
  await take('emitter');
} finally {
  await workbench.close();
}
