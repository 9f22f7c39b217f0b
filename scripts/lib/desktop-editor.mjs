import { downloadAndUnzipVSCode } from '@vscode/test-electron';
import { findOnPath } from './programs.mjs';
import { inProject } from './project.mjs';

const hasDisplay = process.platform !== 'linux' || Boolean(process.env.DISPLAY || process.env.WAYLAND_DISPLAY);

/** The `code` command, if it can open a window here. */
export function findInstalledEditor() {
  const command = hasDisplay ? findOnPath('code') : undefined;
  // In a remote terminal, `code` only forwards files to the user's own window.
  return command?.includes('remote-cli') ? undefined : command;
}

/** The executable that RPT_LENS_VSCODE names, or else a download, unless RPT_LENS_OFFLINE is set. */
export async function obtainDesktopEditor() {
  if (process.env.RPT_LENS_VSCODE) return process.env.RPT_LENS_VSCODE;
  if (!hasDisplay || process.env.RPT_LENS_OFFLINE) return undefined;
  try {
    return await downloadAndUnzipVSCode({ cachePath: inProject('.vscode-test') });
  } catch (error) {
    console.error(`Could not download VS Code: ${error.message ?? error}`);
    return undefined;
  }
}
