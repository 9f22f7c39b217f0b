import { Automaton, Budget, canFind } from './automaton';
import type { Consumer } from './consumer';
import type { Pattern } from './pattern';
import type { PrintedLine } from './printedLine';

/** Tries one consumer on emitted lines, within one budget. */
export class Trial {
  private readonly budget = new Budget();

  constructor(readonly consumer: Consumer) {}

  get isInconclusive(): boolean {
    return this.budget.isSpent;
  }

  spelling(word: string, lines: readonly PrintedLine[]): PrintedLine[] {
    return lines.filter((line) => line.spells(word, this.consumer.ignoresCase));
  }

  /** A test of whether the terms can match a line. */
  matcher(terms: readonly Pattern[], withHiddenFields = true): (line: PrintedLine) => boolean {
    const pattern = new Automaton(terms, this.consumer.ignoresCase);
    return (line) => this.budget.isSpent || canFind(pattern, line.automaton(withHiddenFields), this.budget);
  }

  /** How many terms can match, of a pattern that as a whole cannot, and the line that gets so far. */
  furthest(lines: readonly PrintedLine[], withHiddenFields: boolean): { count: number; line: PrintedLine } {
    const { terms } = this.consumer;
    let count = 0;
    let tooMany = terms.length;
    let left = lines;
    while (tooMany - count > 1) {
      const middle = (count + tooMany) >>> 1;
      const matching = left.filter(this.matcher(terms.slice(0, middle), withHiddenFields));
      if (matching.length > 0) {
        count = middle;
        left = matching;
      } else {
        tooMany = middle;
      }
    }
    return { count, line: left[0]! };
  }
}
