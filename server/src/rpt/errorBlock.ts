import type { Span } from '../text/span';

export interface SourceMention {
  /** As the log gives it. */
  readonly path: string;
  /** From 1, as the log gives it. */
  readonly line: number;
}

/** One "Error in expression" block. Log lines count from 0. */
export interface ErrorBlock {
  readonly firstLine: number;
  readonly lastLine: number;
  readonly messageLine: number;
  readonly messageSpan: Span;
  readonly message: string;
  /** The code around the fault, and the part of it from the fault on. */
  readonly expression: string;
  readonly position: string;
  readonly source: SourceMention | undefined;
}

export const EXPRESSION_START = 'Error in expression <';
const POSITION_START = 'Error position: <';
const MESSAGE_START = 'Error ';
// The excerpts hold at most 80 and 40 bytes, so even one of bare line breaks ends within this many lines.
export const LONGEST_BLOCK = 125;
const FILE_LINE = /^File (.+?)(?:\.\.\.)?, line (\d+)$/;

export function parseFileLine(content: string): SourceMention | undefined {
  const match = content.startsWith('File ') ? FILE_LINE.exec(content) : null;
  return match ? { path: match[1]!, line: Number(match[2]) } : undefined;
}

function excerptOf(lines: readonly string[]): string {
  return lines.join('\n').replace(/>\n*$/, '');
}

/** Collects one block, a line at a time. */
export class ErrorBlockParser {
  private readonly expression: string[] = [];
  private readonly position: string[] = [];
  private ending: Pick<ErrorBlock, 'messageLine' | 'messageSpan' | 'message'> | undefined;
  private source: SourceMention | undefined;
  private lastLine: number;

  private constructor(private readonly firstLine: number) {
    this.lastLine = firstLine;
  }

  /** A block can also open on its position or its message, where the head of the file was cut off. */
  static open(line: number, text: string, span: Span): ErrorBlockParser | undefined {
    if (!text.startsWith(MESSAGE_START, span.start)) return undefined;
    const parser = new ErrorBlockParser(line);
    const content = text.slice(span.start, span.end);
    if (content.startsWith(EXPRESSION_START)) parser.expression.push(content.slice(EXPRESSION_START.length));
    else if (content.startsWith(POSITION_START)) parser.position.push(content.slice(POSITION_START.length));
    else if (line === 0 && text.endsWith('  ', span.start)) parser.takeMessage(line, content, span);
    else return undefined;
    return parser;
  }

  /** The block so far, once it has its message. */
  get block(): ErrorBlock | undefined {
    const { firstLine, lastLine, ending, source } = this;
    const excerpts = { expression: excerptOf(this.expression), position: excerptOf(this.position) };
    return ending && { firstLine, lastLine, ...ending, ...excerpts, source };
  }

  /** False when the line is not part of the block, which is then over. */
  take(line: number, text: string, span: Span): boolean {
    const content = text.slice(span.start, span.end);
    if (this.source || line - this.firstLine > LONGEST_BLOCK || content.startsWith(EXPRESSION_START)) return false;
    if (this.ending) {
      // A copy that turned CRLF into two line breaks has a blank line after each.
      if (content === '' && line === this.lastLine + 1) return true;
      this.source = parseFileLine(content);
      if (!this.source) return false;
    } else if (this.position.length === 0 && content.startsWith(POSITION_START)) {
      this.position.push(content.slice(POSITION_START.length));
    } else if (this.position.findLast(Boolean)?.endsWith('>') && content.startsWith(MESSAGE_START)) {
      this.takeMessage(line, content, span);
    } else if (!this.extendExcerpt(content)) {
      return false;
    }
    this.lastLine = line;
    return true;
  }

  private takeMessage(messageLine: number, content: string, messageSpan: Span): void {
    this.ending = { messageLine, messageSpan, message: content.slice(MESSAGE_START.length) };
  }

  /** An excerpt that outgrows twice the engine's size was broken off, and what follows is other output. */
  private extendExcerpt(content: string): boolean {
    const lines = this.position.length ? this.position : this.expression;
    if (lines.join('').length + content.length > 160) return false;
    lines.push(content);
    return true;
  }
}
