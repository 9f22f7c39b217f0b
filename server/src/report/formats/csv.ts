import { parseNumber } from '../../reference/values';
import { own } from '../../text/collections';
import type { Report } from '../report';

/** A spreadsheet runs text that starts like a formula, unless an apostrophe stands before it. */
function escapeCell(value: string): string {
  const text = /^\s*[=+@-]|^[\t\r]/.test(value) && parseNumber(value) === undefined ? `'${value}` : value;
  return /[",;\t\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

/** One row for each sample of every match. The report must have been collected for `csv`. */
export function reportAsCsv({ matches }: Report): string {
  const samples = matches.flatMap(({ sampleRows }, index) => {
    if (!sampleRows) throw new Error('The report was not collected for CSV.');
    return sampleRows.map((row) => ({ match: index + 1, ...row }));
  });
  const names = new Set<string>();
  for (const { values } of samples) for (const name of Object.keys(values)) names.add(name);
  const columns = [...names];
  const rows = samples.map(({ match, line, values }) =>
    [match, line, ...columns.map((name) => escapeCell(own(values, name) ?? ''))].join(','),
  );
  return [['match', 'line', ...columns.map(escapeCell)].join(','), ...rows, ''].join('\n');
}
