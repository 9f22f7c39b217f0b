import { LimitExceeded, LIMITS } from '../text/limits';
import type { Span } from '../text/span';
import { isBalanced, tokenize } from './lexer';
import { makeToken, type Token } from './token';
import { MacroExpander, parseDefinition } from './macros';

export interface IncludedFile {
  readonly path: string;
  readonly text: string;
}

/** Finds what `#include "target"` means in the file at `from`. */
export type IncludeResolver = (target: string, from: string) => IncludedFile | undefined;

export interface Preprocessed {
  readonly tokens: readonly Token[];
  /** Code that this tree compiles off. It is still parsed, since another build may compile it on. */
  readonly inactive: readonly Span[];
  readonly hasUnresolvedInclude: boolean;
}

interface Conditional {
  readonly outerActive: boolean;
  taken: boolean;
  start: number;
  firstToken: number;
}

const DIRECTIVE = /^#\s*(\w+)\s*([^]*)$/;

/** A branch that splits a statement cannot stand beside its sibling. */
function standsAlone(tokens: readonly Token[]): boolean {
  return tokens.at(-1)?.id === ';' && isBalanced(tokens);
}

class Preprocessor implements Preprocessed {
  readonly tokens: Token[] = [];
  readonly inactive: Span[] = [];
  hasUnresolvedInclude = false;
  private readonly expander = new MacroExpander();

  constructor(private readonly resolve: IncludeResolver) {}

  /** `chain` holds the files being read, outermost first; `site` is the outermost `#include`. */
  run(tokens: readonly Token[], chain: readonly string[], site?: Span): void {
    const conditionals: Conditional[] = [];
    let code: Token[] = [];
    for (const token of tokens) {
      if (token.kind !== 'directive') {
        if (!site) code.push(token);
        else if (isActive(conditionals)) code.push(makeToken(token.kind, site.start, site.end, token.text, 'include'));
        continue;
      }
      this.flush(code, site);
      code = [];
      this.obey(token, conditionals, chain, site);
    }
    this.flush(code, site);
  }

  private flush(code: readonly Token[], site: Span | undefined): void {
    if (site) this.expander.spend(code.length + 1, site);
    this.expander.expand(code, this.tokens);
  }

  private obey(directive: Token, conditionals: Conditional[], chain: readonly string[], site: Span | undefined): void {
    const [, name, rest = ''] = DIRECTIVE.exec(directive.text) ?? [];
    const word = /^\w*/.exec(rest)![0];
    const { macros } = this.expander;
    const outerActive = isActive(conditionals);
    const branch = { start: directive.end, firstToken: this.tokens.length };
    if (name === 'ifdef' || name === 'ifndef') {
      conditionals.push({ outerActive, taken: macros.has(word) === (name === 'ifdef'), ...branch });
    } else if (name === 'if') {
      conditionals.push({ outerActive, taken: Number(macros.get(word)?.body[0]?.text ?? word) > 0, ...branch });
    } else if (name === 'else' || name === 'endif') {
      const closed = conditionals.pop();
      if (closed && !closed.taken && !site) this.setAside(closed, directive.start);
      if (closed && name === 'else') {
        conditionals.push({ ...closed, taken: !closed.taken, start: directive.end, firstToken: this.tokens.length });
      }
    } else if (outerActive && name === 'define') {
      const definition = parseDefinition(rest);
      if (definition) macros.set(...definition);
    } else if (outerActive && name === 'undef') {
      macros.delete(word);
    } else if (outerActive && name === 'include') {
      this.include(
        /["'<]([^"'>]*)/.exec(rest)?.[1] ?? '',
        chain,
        site ?? { start: directive.start, end: directive.end },
      );
    }
    if (conditionals.length > LIMITS.nestingDepth) {
      throw new LimitExceeded(`conditionals nest more than ${LIMITS.nestingDepth} deep`, (site ?? directive).start);
    }
  }

  private setAside({ start, firstToken }: Conditional, end: number): void {
    this.inactive.push({ start, end });
    if (!standsAlone(this.tokens.slice(firstToken))) this.tokens.length = firstToken;
  }

  private include(target: string, chain: readonly string[], site: Span): void {
    const file = this.resolve(target, chain.at(-1)!);
    if (!file) this.hasUnresolvedInclude = true;
    if (!file || chain.includes(file.path)) return;
    if (chain.length > LIMITS.includeDepth) {
      throw new LimitExceeded(`includes nest more than ${LIMITS.includeDepth} deep`, site.start);
    }
    this.run(tokenize(file.text), [...chain, file.path], site);
  }
}

function isActive(conditionals: readonly Conditional[]): boolean {
  const innermost = conditionals.at(-1);
  return !innermost || (innermost.outerActive && innermost.taken);
}

export function preprocess(text: string, path: string, resolve: IncludeResolver): Preprocessed {
  const tokens = tokenize(text);
  if (!tokens.some(({ kind }) => kind === 'directive')) return { tokens, inactive: [], hasUnresolvedInclude: false };
  const preprocessor = new Preprocessor(resolve);
  preprocessor.run(tokens, [path]);
  return preprocessor;
}

/** The macros that a file defines, whether or not their branch is active. */
export function definedMacroNames(text: string): string[] {
  return text.includes('define')
    ? [...text.matchAll(/^[ \t]*#[ \t]*define[ \t]+(\w+)/gm)].map((match) => match[1]!)
    : [];
}
