import { counterReadings, seriesIdentity, type CounterReading } from '../../reference/counters';
import { documentLine } from '../../reference/layouts';
import type { ScriptRecord } from '../../rpt/record';
import type { OpenLog } from '../../workspace/openLog';

export interface Growth extends CounterReading {
  readonly growth: number;
  readonly previousLine: number;
}

const MOST_LINES_TRIED = 5_000;
/** Samples are minutes apart, which is far less than this even under a flood of errors. */
const FURTHEST_CHARACTERS = 8 * 1024 * 1024;

/** How each counter of a line has grown since the previous sample in the same match. */
export function growthAt(log: OpenLog, line: number, record: ScriptRecord): Growth[] {
  const { lines, reference } = log;
  const documentation = record.telemetry && documentLine(reference, record.telemetry);
  const readings = documentation ? counterReadings(documentation, record) : [];
  if (!documentation || readings.length === 0) return [];
  const identity = seriesIdentity(documentation, record);
  const from = Math.max(0, lines.lineStart(line) - FURTHEST_CHARACTERS);
  const earlier = lines.text.slice(from, lines.lineStart(line));
  const prefix = `${record.telemetry.family}|`;
  for (
    let at = earlier.lastIndexOf(prefix), tried = 0;
    at >= 0 && tried < MOST_LINES_TRIED;
    at = at ? earlier.lastIndexOf(prefix, at - 1) : -1, tried++
  ) {
    const previousLine = lines.lineAt(from + at);
    const previous = log.lineAt(previousLine).record;
    const theirs = previous?.telemetry && documentLine(reference, previous.telemetry);
    if (!theirs || seriesIdentity(theirs, previous) !== identity) continue;
    if (!log.isSameMatch(previousLine, line)) return [];
    const before = new Map(counterReadings(theirs, previous).map(({ key, value }) => [key, value]));
    return readings.flatMap((reading) =>
      before.has(reading.key) ? { ...reading, previousLine, growth: reading.value - before.get(reading.key)! } : [],
    );
  }
  return [];
}

export function signed(growth: number): string {
  return `${growth < 0 ? '−' : '+'}${Math.abs(growth).toLocaleString('en-US')}`;
}
