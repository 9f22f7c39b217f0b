import { GAP, HOLE, isForeignText, isSimpleValue, type Variant } from '../template/shape';
import type { Hole } from '../template/template';
import { knownTexts } from '../template/variants';
import { memoize } from '../text/collections';
import { Automaton } from './automaton';
import { allBut, charsOf, DIGITS, LINE_BREAKS } from './charSet';
import { SIDES } from './consumer';
import { ANY_TEXT, runOf, spelled, type Pattern } from './pattern';

const SIMPLE_VALUE: Pattern = {
  kind: 'either',
  options: [[runOf(DIGITS | charsOf('-+.e'), 1)], ...['true', 'false', ...SIDES].map(spelled)],
};
const VALUE = runOf(allBut(charsOf('|=')));
const FIELD = runOf(allBut(charsOf('|')));

/** The engine may close a line with a quote, and a tool may keep the line break. */
const LINE_END: readonly Pattern[] = [{ kind: 'repeat', body: spelled('"'), min: 0, max: 1 }, runOf(LINE_BREAKS)];

const textsOf = memoize(knownTexts);

/** All that a variant can print, in the form in which patterns are tried on it. */
export class PrintedLine {
  /** Its fixed text, and then each value that the source tells, on lines of their own. */
  readonly text: string;
  private readonly upperText: string;
  private readonly automata = new Map<boolean, Automaton>();

  constructor(readonly variant: Variant) {
    const values = variant.atoms.flatMap((atom) => (atom.kind === 'hole' ? (textsOf(atom) ?? []) : []));
    this.text = `${[variant.skeleton, ...values].join('\n')}\n`;
    this.upperText = this.text.toUpperCase();
  }

  spells(word: string, ignoresCase: boolean): boolean {
    return ignoresCase ? this.upperText.includes(word.toUpperCase()) : this.text.includes(word);
  }

  /** Whether a field that is fixed only in part, such as `WILDCARD_W‹n›`, can print the word. */
  mayComplete(word: string): boolean {
    return this.variant.skeleton.split('|').some((field) => {
      if (!field.includes(HOLE)) return false;
      const head = field.slice(0, field.indexOf(HOLE));
      const tail = field.slice(field.lastIndexOf(HOLE) + 1);
      return (head !== '' || tail !== '') && word.startsWith(head) && word.endsWith(tail);
    });
  }

  /** Without `withHiddenFields`, it prints only the fields that the source shows. */
  automaton(withHiddenFields: boolean): Automaton {
    let automaton = this.automata.get(withHiddenFields);
    if (!automaton) this.automata.set(withHiddenFields, (automaton = this.compile(withHiddenFields)));
    return automaton;
  }

  private compile(withHiddenFields: boolean): Automaton {
    const hidden = withHiddenFields ? ANY_TEXT : VALUE;
    let offset = 0;
    const patterns = this.variant.atoms.flatMap((atom) => {
      const at = offset;
      offset += atom.kind === 'text' ? atom.text.length : 1;
      if (atom.kind === 'text') return spelled(atom.text);
      return atom.kind === 'gap' ? hidden : (this.patternOf(atom, at) ?? hidden);
    });
    return new Automaton([...patterns, ...LINE_END]);
  }

  /** Undefined for a hole that may bring fields of its own. */
  private patternOf(hole: Hole, at: number): Pattern | undefined {
    const texts = textsOf(hole);
    if (texts) return { kind: 'either', options: texts.map(spelled) };
    if (isSimpleValue(hole)) return SIMPLE_VALUE;
    if (hole.known) return undefined;
    if (!isForeignText(hole)) return VALUE;
    const { skeleton } = this.variant;
    const earlier = skeleton.slice(0, at);
    const isLast = at === skeleton.length - 1;
    if (earlier.endsWith('=')) return isLast ? FIELD : VALUE;
    // Among the leading fields it is a name or a side. Anywhere later it may be a list of keys and values.
    const isLeading = !isLast && !earlier.includes('=') && !earlier.endsWith(HOLE) && !earlier.endsWith(GAP);
    return isLeading ? VALUE : undefined;
  }
}

export const printedLineOf = memoize((variant: Variant) => new PrintedLine(variant));
