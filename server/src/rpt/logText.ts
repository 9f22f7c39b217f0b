import { LineIndex } from '../text/lineIndex';
import type { Range } from '../text/span';
import type { LogCursor, LogSource } from './logSource';

const LINES_PER_STEP = 500;
const REMEMBERED_EDITS = 256;

function commonPrefixLength(a: string, b: string): number {
  const limit = Math.min(a.length, b.length);
  let length = 0;
  // Comparing slices is native, and so far quicker than a loop over megabytes.
  for (let step = 1 << 16; step >= 1; step >>= 4) {
    while (length + step <= limit && a.slice(length, length + step) === b.slice(length, length + step)) length += step;
  }
  return length;
}

/** A log as an editor holds it. */
export class LogText implements LogSource {
  readonly lines: LineIndex;
  private editCount = 0;
  /** The first line that each of the latest edits changed. */
  private readonly editedLines: number[] = [];

  constructor(text: string) {
    this.lines = new LineIndex(text);
  }

  /** Editors report an append in several ways, so only what really differs counts as changed. */
  edit(range: Range | undefined, replacement: string): void {
    const { lines } = this;
    const start = range ? lines.offsetAt(range.start) : 0;
    const end = range ? Math.max(start, lines.offsetAt(range.end)) : lines.text.length;
    const same = commonPrefixLength(lines.text.slice(start, end), replacement);
    const changedAt = start + same;
    const joinsBreak = lines.text[changedAt - 1] === '\r';
    this.editedLines.push(lines.lineAt(joinsBreak ? changedAt - 1 : changedAt));
    if (this.editedLines.length > REMEMBERED_EDITS) this.editedLines.shift();
    this.editCount++;
    lines.replace({ start: changedAt, end }, replacement.slice(same));
  }

  openCursor(onLine: (text: string) => void): LogCursor {
    const { lines } = this;
    let next = 0;
    let editsSeen = this.editCount;
    return {
      isValid: () => {
        const unseen = this.editCount - editsSeen;
        editsSeen = this.editCount;
        return unseen === 0 || (unseen <= REMEMBERED_EDITS && Math.min(...this.editedLines.slice(-unseen)) >= next);
      },
      advance: () => {
        const end = Math.min(next + LINES_PER_STEP, lines.lineCount - 1);
        if (next >= end) return false;
        while (next < end) onLine(lines.lineText(next++));
        return true;
      },
      get tail() {
        return lines.lineText(lines.lineCount - 1);
      },
      get fractionRead() {
        return next / lines.lineCount;
      },
    };
  }
}
