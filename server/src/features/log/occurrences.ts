import type { Pace } from '../../text/pace';
import type { OpenLog } from '../../workspace/openLog';

/** Calls `visit` for each place where a log holds `needle`, until it answers `stop`. `line` skips to the next line. */
export async function forEachOccurrence(
  log: OpenLog,
  needle: string,
  pace: Pace,
  visit: (line: number, character: number) => 'line' | 'stop' | undefined,
): Promise<void> {
  const { lines } = log;
  for (let at = lines.text.indexOf(needle), seen = 1; at >= 0 && needle; seen++) {
    const { line, character } = lines.positionAt(at);
    const next = visit(line, character);
    if (next === 'stop') return;
    at = lines.text.indexOf(needle, next === 'line' ? lines.lineEnd(line) : at + needle.length);
    if (seen % 64 === 0) await pace.breathe();
  }
}

/** An editor cannot usefully list more. */
export const MOST_REFERENCES = 10_000;
