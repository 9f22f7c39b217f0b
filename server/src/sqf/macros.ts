import { LimitExceeded, LIMITS } from '../text/limits';
import type { Span } from '../text/span';
import { tokenize } from './lexer';
import { makeToken, type Token } from './token';

export interface Macro {
  readonly parameters: readonly string[] | undefined;
  readonly body: readonly Token[];
}

const DEFINITION = /^(\w+)(?:\(([^)]*)\))?([^]*)$/;

/** Reads what follows `#define`. */
export function parseDefinition(text: string): [name: string, macro: Macro] | undefined {
  const match = DEFINITION.exec(text.replace(/\\[ \t]*(?:\r\n?|\n)/g, ' '));
  if (!match) return undefined;
  // The space keeps a leading `#parameter` from being read as a directive.
  const body = tokenize(`_ ${match[3]!}`).slice(1);
  return [match[1]!, { parameters: match[2]?.split(',').map((name) => name.trim()), body }];
}

function readArguments(tokens: readonly Token[], open: number): { args: Token[][]; close: number } | undefined {
  if (tokens[open]?.id !== '(') return undefined;
  const args: Token[][] = [[]];
  for (let at = open + 1, depth = 0; at < tokens.length; at++) {
    const token = tokens[at]!;
    const symbol = token.id;
    if (symbol === ')' && depth === 0) return { args, close: at };
    if (symbol === '(' || symbol === '[' || symbol === '{') depth++;
    if (symbol === ')' || symbol === ']' || symbol === '}') depth--;
    if (symbol === ',' && depth === 0) args.push([]);
    else args.at(-1)!.push(token);
  }
  return undefined;
}

/** Expands the macros of one file, within one budget. */
export class MacroExpander {
  readonly macros = new Map<string, Macro>();
  private budget: number = LIMITS.macroTokens;
  private depth = 0;

  /** Appends `tokens` to `output`, with their macros expanded. */
  expand(tokens: readonly Token[], output: Token[], active: ReadonlySet<string> = new Set()): Token[] {
    for (let at = 0; at < tokens.length; at++) {
      const token = tokens[at]!;
      const macro = token.kind === 'word' && this.macros.size > 0 ? this.macros.get(token.text) : undefined;
      const call = macro?.parameters && readArguments(tokens, at + 1);
      if (macro?.parameters && tokens[at + 1]?.id === '(') this.spend((call?.close ?? tokens.length) - at, token);
      if (!macro || active.has(token.text) || (macro.parameters && !call)) {
        output.push(token);
        continue;
      }
      if (++this.depth > LIMITS.macroDepth) {
        throw new LimitExceeded(`macros nest more than ${LIMITS.macroDepth} deep`, token.start);
      }
      at = call ? call.close : at;
      const use = { start: token.start, end: Math.max(token.end, tokens[at]!.end) };
      const args = (call ? call.args : []).map((argument) => this.expand(argument, [], active));
      this.expand(this.substitute(macro, args, use, token.origin), output, new Set([...active, token.text]));
      this.depth--;
    }
    return output;
  }

  spend(tokenCount: number, at: Span): void {
    this.budget -= tokenCount;
    if (this.budget < 0) {
      throw new LimitExceeded(`macros and includes expand to more than ${LIMITS.macroTokens} tokens`, at.start);
    }
  }

  private substitute({ parameters, body }: Macro, args: Token[][], use: Span, origin: Token['origin']): Token[] {
    const made = (kind: Token['kind'], text: string): Token =>
      makeToken(kind, use.start, use.end, text, origin ?? 'macro');
    const argumentFor = (token?: Token): Token[] | undefined =>
      token?.kind === 'word' ? args[parameters?.indexOf(token.text) ?? -1] : undefined;
    const result: Token[] = [];
    for (let at = 0; at < body.length; at++) {
      const token = body[at]!;
      if (token.id === '##') continue;
      const pasteTo = body[at - 1]?.id === '##' ? result.pop() : undefined;
      const quoted = token.id === '#' ? argumentFor(body[at + 1]) : undefined;
      if (quoted) at++;
      const tokens = quoted ? [made('string', spell(quoted))] : (argumentFor(token) ?? [made(token.kind, token.text)]);
      const pasted = pasteTo && made(pasteTo.kind, pasteTo.text + (tokens[0]?.text ?? ''));
      this.spend(tokens.length + ((pasted ?? tokens[0])?.text.length ?? 0) / 16, use);
      for (const piece of pasted ? [pasted, ...tokens.slice(1)] : tokens) result.push(piece);
    }
    return result;
  }
}

function spell(tokens: readonly Token[]): string {
  return tokens
    .map((token, index) => {
      const gap = index > 0 && token.start > tokens[index - 1]!.end ? ' ' : '';
      return gap + (token.kind === 'string' ? `"${token.text}"` : token.text);
    })
    .join('');
}
