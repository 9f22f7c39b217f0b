import { setFlagsFromString } from 'node:v8';

/**
 * Indexing a mission is over in seconds, and V8 spends most of them compiling deeply inlined versions of the parser.
 * With less inlining the fast code is ready sooner, which saves about a fifth of the time.
 */
export function tuneRuntime(): void {
  setFlagsFromString('--max-inlined-bytecode-size-cumulative=100');
}
