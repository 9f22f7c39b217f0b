import { createVSIX } from '@vscode/vsce';
import { root } from './project.mjs';

/** Packs what is in dist/ now. */
export function writeVsix(packagePath) {
  return createVSIX({
    cwd: root,
    packagePath,
    dependencies: false,
    // With no repository in package.json, vsce would stop to ask, and has no base for the README's links.
    allowMissingRepository: true,
    rewriteRelativeLinks: false,
  });
}
