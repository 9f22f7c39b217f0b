import { setFlagsFromString } from 'node:v8';

const FLAGS = [
  // Indexing is over in seconds, and V8 would spend most of them compiling deeply inlined versions of the parser.
  '--max-inlined-bytecode-size-cumulative=100',
  // Emitters and log lines are split by the same code. Having seen the first live long, V8 would put the second in old
  // space too, which more than doubles the memory for a long log.
  '--no-allocation-site-pretenuring',
  '--semi-space-growth-factor=16',
];

/** A V8 that lacks one of these would print an error, so they are set only on the versions that are known to have them. */
export function tuneRuntime(): void {
  const major = Number.parseInt(process.versions.v8);
  if (major >= 11 && major <= 13) for (const flag of FLAGS) setFlagsFromString(flag);
}
