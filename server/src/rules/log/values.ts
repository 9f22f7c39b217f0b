import { valueFault } from '../../reference/values';
import { valuesOf } from '../../template/shape';
import { abbreviate } from '../../text/strings';
import { visibleSpan } from './layout';
import type { LineContext, LineRule } from './lineContext';

/** `mode=any` is no leak when the emitter spells it out. */
function isSpelledOut({ siblingShapes, fields }: LineContext, index: number, value: string): boolean {
  const { key } = fields[index]!;
  return siblingShapes.some(({ slots }) => {
    const slot = key === undefined ? slots[index] : slots.find((candidate) => candidate.key === key);
    return slot && valuesOf(slot)?.includes(value);
  });
}

function describeField(name: string | undefined, index: number, isPositional: boolean): string {
  if (name === undefined) return `Field ${index + 1}`;
  return isPositional ? `The \`${name}\` field` : `\`${name}\``;
}

export const checkValues: LineRule = (line, report) => {
  for (let index = 0; index < line.fields.length; index++) {
    const { name, facts, value, valueStart, isPositional } = line.field(index);
    const fault = valueFault(facts, name, value);
    if (fault === undefined || (!facts && isSpelledOut(line, index, value))) continue;
    const subject = describeField(name, index, isPositional);
    report({
      code: 'invalid-value',
      span: visibleSpan({ start: valueStart, end: valueStart + value.length }),
      subject: `${line.label}|${name ?? index}`,
      message: `${subject} of \`${line.label}\` is ${value ? `\`${abbreviate(value, 40)}\`` : 'empty'}: ${fault}.`,
    });
  }
  return undefined;
};
