import type { Output } from './output';

export interface Invocation {
  readonly paths: readonly string[];
  readonly format: string;
  readonly source: string | undefined;
  readonly mission: string | undefined;
  readonly against: string | undefined;
  readonly failOn: string | undefined;
  readonly output: Output;
}

export interface Command {
  /** What follows the command's name. */
  readonly usage: string;
  readonly summary: string;
  readonly options: readonly string[];
  /** The first is the default. */
  readonly formats: readonly string[];
  readonly paths: readonly [fewest: number, most: number];
  /** Gives the exit status. What it throws is shown as one line, with status 2. */
  run(invocation: Invocation): Promise<number>;
}
