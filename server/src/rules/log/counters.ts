import { counterReadings, seriesIdentity } from '../../reference/counters';
import { rangeOnLine } from '../../text/span';
import { detach } from '../../text/strings';
import type { LineRule } from './lineContext';

const MOST_SERIES = 10_000;

export const checkCounters: LineRule = ({ documentation, record, memory, line, label }, report) => {
  const readings = memory ? counterReadings(documentation, record) : [];
  if (!memory || readings.length === 0) return undefined;
  const series = seriesIdentity(documentation, record);
  for (const { key, value, field } of readings) {
    const identity = `${series}|${key}`;
    const span = { start: field.valueStart, end: field.end };
    const previous = memory.counters.get(identity);
    if (previous || memory.counters.size < MOST_SERIES) {
      memory.counters.set(previous ? identity : detach(identity), { value, line, span });
    }
    if (!previous || previous.value <= value) continue;
    report({
      code: 'counter-decreased',
      span,
      subject: identity,
      message: `\`${key}\` of \`${label}\` fell from ${previous.value} to ${value} within one match.`,
      related: [{ range: rangeOnLine(previous.line, previous.span), message: 'The previous sample.' }],
    });
  }
  return undefined;
};
