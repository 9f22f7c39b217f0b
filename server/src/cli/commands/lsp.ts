import { createRequire } from 'node:module';

/** The server is a bundle of its own, beside this one. It takes its transport from the command line. */
export function run(): Promise<number> {
  if (!process.argv.includes('--stdio')) process.argv.push('--stdio');
  createRequire(__filename)('./server.js');
  return Promise.resolve(0);
}
