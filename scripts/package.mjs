import { buildOrExit } from './lib/programs.mjs';
import { vsixFile } from './lib/project.mjs';

buildOrExit();
const { writeVsix } = await import('./lib/vsix.mjs');
await writeVsix(vsixFile);
