import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { findOnPath } from '../../scripts/lib/programs.mjs';
import { inProject } from '../../scripts/lib/project.mjs';
import { temporaryFolder } from '../support/folder';

const neovim = findOnPath('nvim');
const isRequired = Boolean(process.env.CI) && process.platform === 'linux';
if (!neovim) process.stderr.write('\nTHE NEOVIM TEST WAS SKIPPED: nvim is not on PATH.\n\n');

test.runIf(neovim ?? isRequired)('examples/neovim.lua gives Neovim hover, definition and diagnostics', async () => {
  expect(neovim, 'Under CI, nvim must be on PATH.').toBeDefined();
  // Neovim keeps its logs there.
  const state = temporaryFolder();
  const script = [inProject('test/lsp/neovim.lua'), inProject('examples'), process.execPath, inProject('dist/cli.js')];
  const { stdout } = await promisify(execFile)(neovim!, ['--clean', '--headless', '-l', ...script], {
    env: { ...process.env, XDG_STATE_HOME: state },
  });
  expect(JSON.parse(stdout)).toEqual({
    logCodes: expect.arrayContaining(['invalid-value', 'script-error']),
    hover: expect.stringContaining('No headless client'),
    definition: { file: 'Heartbeat.sqf', text: expect.stringContaining('diag_log format ["SRVPERF|') },
    scriptCodes: expect.arrayContaining(['format-arguments']),
  });
});
