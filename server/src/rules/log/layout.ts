import type { Span } from '../../text/span';
import { abbreviate } from '../../text/strings';
import { expectationOf, lacksKindField } from './expectation';
import type { LineContext, LineRule } from './lineContext';

/** An empty field is shown by the pipe before it. */
export function visibleSpan({ start, end }: Span): Span {
  return { start: end > start ? start : start - 1, end };
}

/** The index of the first positional field that the line lacks. */
function firstMissingPosition(line: LineContext, count: number): number | undefined {
  for (let index = 0; index < count; index++) {
    if (index >= line.fields.length) return line.isWhole ? index : undefined;
    if (!line.field(index).isPositional) return index;
  }
  return undefined;
}

export const checkLayout: LineRule = (line, report) => {
  const { fields, telemetry, label, documentation, exactShape } = line;
  const expectation = expectationOf(line);
  const malformed = (span: Span, subject: string, message: string): void => {
    report({
      code: 'malformed-line',
      span: visibleSpan(span),
      subject: `${label}|${subject}`,
      message,
      restsOnSource: expectation?.restsOnSource,
    });
  };
  const positions = expectation?.positions.length
    ? expectation.positions
    : (documentation.layout?.positional.map(({ name }) => `\`${name}\``) ?? []);
  const missing = firstMissingPosition(line, positions.length);
  // An open layout only describes what most emitters do, so one that the source knows to differ is left alone.
  if (missing !== undefined && !(exactShape && documentation.layout?.record.open)) {
    const span = fields[missing] ?? fields.at(-1) ?? telemetry.versionSpan ?? telemetry.familySpan;
    malformed(
      span,
      `${missing}`,
      `\`${label}\` lacks a positional field: expected ${positions.join(', ')} before the keys.`,
    );
    return 'stop';
  }
  if (line.isWhole && lacksKindField(line)) {
    malformed(fields.at(-1) ?? telemetry.familySpan, 'kind', `\`${label}\` ends before the field that names its kind.`);
    return 'stop';
  }
  const isKnown = documentation.family !== undefined || line.siblingShapes.length > 0;
  for (let index = positions.length; index < fields.length && isKnown; index++) {
    const field = fields[index]!;
    // A player's name may hold anything, pipes included.
    if (line.field(index).facts?.type === 'name') break;
    if (field.key === '' && (expectation || !exactShape)) {
      malformed(field, 'empty key', `\`${label}\` has a field with an empty key.`);
    } else if (field.key === undefined && expectation?.endsInKeys) {
      const found = field.value ? `\`${abbreviate(field.value, 40)}\` has no \`=\`` : 'A field is empty';
      malformed(field, 'no key', `${found}, where \`${label}\` has \`key=value\`.`);
    }
  }
  return undefined;
};
