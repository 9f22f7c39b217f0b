// Opens the example in the first editor to be had, in a profile apart from the user's own.
import path from 'node:path';
import { findCodeServer, startCodeServer } from './lib/code-server.mjs';
import { createProfile } from './lib/profile.mjs';
import { buildOrExit, run, runScript } from './lib/programs.mjs';
import { inProject, root } from './lib/project.mjs';
import { scratchFolder } from './lib/scratch.mjs';

const EXAMPLE = 'examples';
const LOG = 'examples/server.RPT';

function openOnDesktop(editor) {
  if (!editor) return false;
  console.log(`Opening the example in ${editor}`);
  const args = [
    ...createProfile(inProject('.cache/profile')),
    `--extensionDevelopmentPath=${root}`,
    '--disable-workspace-trust',
    '--skip-release-notes',
    '--new-window',
  ];
  // Electron refuses to run as root with its sandbox.
  if (process.getuid?.() === 0) args.push('--no-sandbox');
  // A terminal inside VS Code can set this, which would start the editor as plain Node.
  delete process.env.ELECTRON_RUN_AS_NODE;
  return run(editor, [...args, inProject(EXAMPLE), inProject(LOG)]) === 0;
}

async function serveInBrowser() {
  if (!findCodeServer()) return false;
  const { writeVsix } = await import('./lib/vsix.mjs');
  const vsix = path.join(scratchFolder(), 'extension.vsix');
  await writeVsix(vsix);
  const server = await startCodeServer({ folder: inProject(EXAMPLE), install: [vsix] });
  console.log(`\nOpen this in a browser on this machine:\n\n${server.url({ openFile: inProject(LOG) })}\n`);
  console.log('Press Ctrl+C to stop.');
  return true;
}

function checkInTerminal() {
  console.log('\nNo editor could be started: not `code`, not code-server, and not a download of VS Code.');
  console.log('Checking the example here instead. Its faults are deliberate.\n');
  const args = ['check', LOG, EXAMPLE, '--source', EXAMPLE];
  console.log(`> node dist/cli.js ${args.join(' ')}\n`);
  const status = runScript('dist/cli.js', args);
  // Status 1 means that it found the faults.
  process.exitCode = status === 1 ? 0 : status;
}

buildOrExit();
const { findInstalledEditor, obtainDesktopEditor } = await import('./lib/desktop-editor.mjs');
const opened =
  openOnDesktop(findInstalledEditor()) || (await serveInBrowser()) || openOnDesktop(await obtainDesktopEditor());
if (!opened) checkInTerminal();
