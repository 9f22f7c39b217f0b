import { cpSync, mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { constants, tmpdir } from 'node:os';
import path from 'node:path';
import { inProject } from './project.mjs';

const folders = [];

// Node skips its exit handlers when a signal ends it.
for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => process.exit(128 + constants.signals[signal]));

process.on('exit', () => {
  for (const folder of folders) {
    try {
      rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
    } catch {
      // An editor that is still closing can hold a file. That should not change the exit status.
    }
  }
});

/** A new empty folder, removed when the process ends. */
export function scratchFolder(parent = tmpdir()) {
  const folder = realpathSync.native(mkdtempSync(path.join(parent, 'rpt-lens-')));
  folders.push(folder);
  return folder;
}

/** A copy of examples/ that may be edited. */
export function scratchExample() {
  const folder = path.join(scratchFolder(), 'examples');
  cpSync(inProject('examples'), folder, { recursive: true });
  return folder;
}
