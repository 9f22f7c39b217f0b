import { existsSync, mkdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { build } from 'esbuild';
import { findEditorRunner } from './editor-runners.mjs';
import { inProject, root } from './project.mjs';
import { scratchExample, scratchFolder } from './scratch.mjs';

const MARKS = { passed: 'ok  ', failed: 'FAIL', skipped: 'skip' };

async function bundleSuite() {
  // Inside the project, where it finds Mocha and gets the same `vscode` object as the extension.
  mkdirSync(inProject('.cache'), { recursive: true });
  const outdir = scratchFolder(inProject('.cache'));
  await build({
    absWorkingDir: root,
    entryPoints: ['test/editor/run.ts', 'test/editor/suite/*.test.ts'],
    outbase: 'test/editor',
    outdir,
    bundle: true,
    platform: 'node',
    format: 'cjs',
    mainFields: ['module', 'main'],
    external: ['vscode', 'mocha'],
  });
  return path.join(outdir, 'run.js');
}

function readEvents(file) {
  const lines = existsSync(file) ? readFileSync(file, 'utf8').split('\n') : [];
  return lines.filter(Boolean).map((line) => JSON.parse(line));
}

function tally(events) {
  const tests = events.filter(({ outcome }) => outcome !== 'end');
  if (events.at(-1)?.outcome !== 'end')
    tests.push({ outcome: 'failed', title: 'The editor stopped before the suite ended' });
  else if (tests.length === 0) tests.push({ outcome: 'failed', title: 'No editor test ran' });

  const counts = { passed: 0, failed: 0, skipped: 0 };
  for (const { outcome, title, detail } of tests) {
    counts[outcome]++;
    console.log(`  ${MARKS[outcome]} ${title}`);
    if (detail) console.log(detail.replace(/^/gm, '       '));
  }
  return counts;
}

function reportNoEditor() {
  const rule = '!'.repeat(80);
  console.error(`
${rule}
THE EDITOR TESTS WERE SKIPPED: there is no editor to run them in.
They need code-server and Chromium, or a display and a download of VS Code.${process.env.CI ? '\nUnder CI that is a failure.' : ''}
${rule}
`);
  return process.env.CI ? { passed: 0, failed: 1, skipped: 0 } : { passed: 0, failed: 0, skipped: 1 };
}

/** Runs test/editor on a copy of the example, and returns the counts. `grep` selects tests by title. */
export async function runEditorTests(grep = '') {
  const runner = await findEditorRunner();
  if (!runner) return reportNoEditor();
  console.log(`Editor tests, in ${runner.name}:`);
  const eventsFile = path.join(scratchFolder(), 'events.jsonl');
  const env = { RPT_LENS_TEST_EVENTS: eventsFile, RPT_LENS_TEST_GREP: grep };
  try {
    await runner.run({ folder: scratchExample(), suite: await bundleSuite(), env });
  } catch (error) {
    console.error(error);
  }
  return tally(readEvents(eventsFile));
}
