import type { Span } from '../text/span';
import { countOf } from '../text/strings';

export type TokenKind = 'word' | 'number' | 'string' | 'symbol' | 'directive' | 'broken';

export interface Token extends Span {
  readonly kind: TokenKind;
  /** As written; for a string, its value. */
  readonly text: string;
  /** A macro or an include put it here, so the span is that of the macro's use or of the directive. */
  readonly origin: 'macro' | 'include' | undefined;
}

const NUMBER = /0x[\da-f]+|\$[\da-f]+|(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?/iy;
const DIRECTIVE =
  /#[ \t]*(?:define|undef|include|ifdef|ifndef|if|else|endif|line|pragma)\b(?:\\[ \t]*(?:\r\n?|\n)|[^\r\n])*/y;
const REST_OF_LINE = /[^\r\n]*/y;
const PAIRED_SYMBOLS = new Set(['==', '!=', '<=', '>=', '&&', '||', '>>', '##']);

function isWordStart(code: number): boolean {
  return ((code | 32) >= 97 && (code | 32) <= 122) || code === 95;
}

function isDigit(code: number): boolean {
  return code >= 48 && code <= 57;
}

function endOf(pattern: RegExp, text: string, start: number): number {
  pattern.lastIndex = start;
  return pattern.test(text) ? pattern.lastIndex : start;
}

/** Just after the closing quote, or -1. A doubled quote stands for itself. */
function stringEnd(text: string, start: number): number {
  const quote = text[start]!;
  let close = text.indexOf(quote, start + 1);
  while (close >= 0 && text[close + 1] === quote) close = text.indexOf(quote, close + 2);
  return close < 0 ? -1 : close + 1;
}

/** A string that really spans lines ends on a line with an odd number of quotes. Otherwise it took another's opener. */
function stealsQuote(text: string, start: number, end: number): boolean {
  if (end <= endOf(REST_OF_LINE, text, start)) return false;
  const lastLine = text.slice(text.lastIndexOf('\n', end - 1) + 1, endOf(REST_OF_LINE, text, end));
  return countOf(text[start]!, lastLine) % 2 === 0;
}

function scan(text: string, distrustLongStrings: boolean): Token[] {
  const tokens: Token[] = [];
  let start = 0;
  const take = (kind: TokenKind, end: number, value = text.slice(start, end)): void => {
    tokens.push({ kind, start, end, text: value, origin: undefined });
    start = end;
  };
  while (start < text.length) {
    const code = text.charCodeAt(start);
    const next = text.charCodeAt(start + 1);
    if (code <= 32 || code === 0xa0 || code === 0xfeff) {
      start++;
    } else if (isWordStart(code)) {
      let end = start + 1;
      while (isWordStart(text.charCodeAt(end)) || isDigit(text.charCodeAt(end))) end++;
      take('word', end);
    } else if (code === 47 && next === 47) {
      start = endOf(REST_OF_LINE, text, start);
    } else if (code === 47 && next === 42) {
      const close = text.indexOf('*/', start + 2);
      start = close < 0 ? text.length : close + 2;
    } else if (code === 34 || code === 39) {
      const end = stringEnd(text, start);
      const quote = text[start]!;
      if (end < 0 || (distrustLongStrings && stealsQuote(text, start, end))) {
        const lineEnd = endOf(REST_OF_LINE, text, start);
        take('broken', lineEnd, text.slice(start + 1, lineEnd));
      } else {
        take('string', end, text.slice(start + 1, end - 1).replaceAll(quote + quote, quote));
      }
    } else if ((isDigit(code) || code === 46 || code === 36) && endOf(NUMBER, text, start) > start) {
      take('number', NUMBER.lastIndex);
    } else if (code === 35 && startsLine(text, start, tokens.at(-1)) && endOf(DIRECTIVE, text, start) > start) {
      take('directive', directiveEnd(text, start, DIRECTIVE.lastIndex));
    } else {
      const mayPair = next === 61 || next === code;
      take('symbol', start + (mayPair && PAIRED_SYMBOLS.has(text.slice(start, start + 2)) ? 2 : 1));
    }
  }
  return tokens;
}

function startsLine(text: string, start: number, previous: Token | undefined): boolean {
  return !previous || /[\r\n]/.test(text.slice(previous.end, start));
}

/** A block comment that opens on a directive's line and runs past it is not part of the directive. */
function directiveEnd(text: string, start: number, end: number): number {
  const opensComment = /\/\*(?![^]*(?:\*\/|"))/.exec(text.slice(start, end).split('//')[0]!);
  return opensComment ? start + opensComment.index : end;
}

/** True when every bracket has its partner and every string its closing quote. */
export function isBalanced(tokens: readonly Token[]): boolean {
  let depth = 0;
  for (const { kind, text } of tokens) {
    if (kind === 'broken') return false;
    if (kind !== 'symbol') continue;
    if (text === '(' || text === '[' || text === '{') depth++;
    else if ((text === ')' || text === ']' || text === '}') && --depth < 0) return false;
  }
  return depth === 0;
}

/** Never throws. A missing quote would turn the rest of the file inside out, so such a file gets a second look. */
export function tokenize(text: string): Token[] {
  const tokens = scan(text, false);
  return isBalanced(tokens) ? tokens : scan(text, true);
}
