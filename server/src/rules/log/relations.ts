import { keyFacts } from '../../reference/layouts';
import type { Relation } from '../../reference/schema';
import { readingOf } from '../../reference/values';
import type { LineContext, LineRule } from './lineContext';

/** The engine prints six significant digits. */
const PRINT_ERROR = 1e-5;

function contradiction(
  { field, equalsSumOf, atMost }: Relation,
  { fields, documentation }: LineContext,
): string | undefined {
  const read = (key: string): number => {
    const value = fields.find((candidate) => candidate.key === key)?.value;
    return (value === undefined ? undefined : readingOf(keyFacts(documentation, key), key, value)) ?? NaN;
  };
  // A field that is absent, a sentinel or invalid reads NaN, and no comparison with that holds.
  const value = read(field);
  const sum = equalsSumOf?.reduce((total, key) => total + read(key), 0) ?? NaN;
  if (Math.abs(value - sum) > PRINT_ERROR * Math.abs(sum)) {
    return `\`${field}\` is ${value}, but \`${equalsSumOf!.join(' + ')}\` is ${sum}`;
  }
  return atMost !== undefined && value > read(atMost)
    ? `\`${field}\` is ${value}, more than \`${atMost}\` at ${read(atMost)}`
    : undefined;
}

export const checkRelations: LineRule = (line, report) => {
  for (const relation of line.documentation.layout?.record.relations ?? []) {
    const fault = contradiction(relation, line);
    if (fault === undefined) continue;
    const message = `${fault}${relation.because ? `: ${relation.because.replace(/\.$/, '')}` : ''}.`;
    report({
      code: 'inconsistent-values',
      span: line.telemetry.field(relation.field)!,
      subject: `${line.label}|${relation.field}`,
      message,
    });
  }
  return undefined;
};
