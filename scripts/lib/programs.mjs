import { spawnSync } from 'node:child_process';
import { statSync } from 'node:fs';
import path from 'node:path';
import { inProject, root } from './project.mjs';

const isWindows = process.platform === 'win32';

function isFile(file) {
  try {
    return statSync(file).isFile();
  } catch {
    return false;
  }
}

export function findOnPath(name) {
  const folders = (process.env.PATH ?? '').split(path.delimiter).filter(Boolean);
  const fileNames = isWindows ? [`${name}.exe`, `${name}.cmd`] : [name];
  return folders.flatMap((folder) => fileNames.map((fileName) => path.join(folder, fileName))).find(isFile);
}

/** Runs a program in the project's folder, on this terminal, and returns its exit status. */
export function run(program, args) {
  const options = { cwd: root, stdio: 'inherit' };
  // Windows runs a batch file only through a shell, and Node quotes nothing for it.
  const { status, error } = program.toLowerCase().endsWith('.cmd')
    ? spawnSync([program, ...args].map((word) => `"${word}"`).join(' '), { ...options, shell: true })
    : spawnSync(program, args, options);
  if (error) console.error(error.message);
  return status ?? 1;
}

export function runScript(file, args = []) {
  return run(process.execPath, [inProject(file), ...args]);
}

/** Installs and builds, or ends the process. Import packages only after this, with `import()`. */
export function buildOrExit() {
  const status = runScript('scripts/build.mjs');
  if (status !== 0) process.exit(status);
}
