import { keyFacts } from '../../reference/layouts';
import { parseNumber } from '../../reference/values';
import { plural } from '../../text/strings';
import type { LineContext, LineRule } from './lineContext';

/** Also run on a cut line, whose number would otherwise be missed. */
export const checkSequences: LineRule = (line: LineContext, report) => {
  const { memory, documentation, telemetry } = line;
  if (!memory || !documentation.family) return undefined;
  line.fields.forEach((field, index) => {
    const facts =
      field.key === undefined ? documentation.layout?.positional[index] : keyFacts(documentation, field.key);
    const value = facts?.kind === 'sequence' ? parseNumber(field.value) : undefined;
    const name = facts?.sequence ?? telemetry.family;
    const gap = value === undefined ? undefined : memory.sequences.step(name, value);
    if (!gap) return;
    const lost = value! - gap.expected;
    const fall = lost === -1 ? 'the number repeats' : 'the count went back';
    const effect = lost > 0 ? `${plural(lost, 'record')} missing` : fall;
    const message = `The \`${name}\` sequence goes from ${gap.expected - 1} to ${value!}: ${effect}.`;
    report({ code: 'sequence-gap', span: { start: field.valueStart, end: field.end }, subject: name, message });
  });
  return undefined;
};
