import { existsSync } from 'node:fs';
import path from 'node:path';
import { runScript } from './programs.mjs';
import { readJson } from './project.mjs';
import { scratchFolder } from './scratch.mjs';

/** Runs every test that needs no editor, and returns the counts. `grep` selects tests by title. */
export function runVitestTests(grep) {
  const reportFile = path.join(scratchFolder(), 'vitest.json');
  const args = ['run', '--reporter=default', '--reporter=json', `--outputFile.json=${reportFile}`];
  const status = runScript('node_modules/vitest/vitest.mjs', grep ? [...args, `--testNamePattern=${grep}`] : args);
  const report = existsSync(reportFile) ? readJson(reportFile) : {};
  return {
    passed: report.numPassedTests ?? 0,
    // A file that fails to load has no failed test.
    failed: report.numFailedTests || (status === 0 ? 0 : 1),
    skipped: report.numPendingTests ?? 0,
  };
}
