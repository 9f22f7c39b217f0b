// Runs before anything is installed, so it imports only Node's own modules.
import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { inProject, readJson, root } from './project.mjs';

function matchesLockFile() {
  const { packages } = readJson(inProject('package-lock.json'));
  return Object.entries(packages).every(([folder, locked]) => {
    if (folder === '' || locked.optional) return true;
    const installed = inProject(folder, 'package.json');
    return existsSync(installed) && readJson(installed).version === locked.version;
  });
}

/** Installs the locked packages, unless they are there already. */
export function ensureDependencies() {
  if (matchesLockFile()) return;
  console.log('Installing dependencies...');
  // On Windows npm is a batch file, which needs a shell. Its scripts are off, or `prepare` would build twice.
  // A global install from git runs this too, and would pass its own flag on.
  const command = 'npm ci --include=dev --ignore-scripts --global=false';
  const { status } = spawnSync(command, { cwd: root, shell: true, stdio: 'inherit' });
  if (status !== 0) process.exit(status ?? 1);
}
