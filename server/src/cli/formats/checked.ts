import type { Finding, Severity } from '../../rules/finding';
import type { Output } from '../output';

/** The findings of one file. */
export interface Checked {
  /** As it is printed. */
  readonly name: string;
  readonly findings: readonly Finding[];
  readonly lineText: (line: number) => string | undefined;
}

/** `threshold` is the severity that fails the run. */
export type FindingFormat = (results: readonly Checked[], output: Output, threshold: Severity | undefined) => void;

/** Hints are for the editor. In a build's output they would bury the rest, unless the build fails on them. */
export function worthPrinting({ findings }: Checked, threshold: Severity | undefined): Finding[] {
  return findings.filter(({ severity }) => severity !== 'hint' || threshold === 'hint');
}
