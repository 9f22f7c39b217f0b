import { abbreviate } from '../../text/strings';
import type { MatchReport, Report, Table } from '../report';
import { counted, NOT_MEASURED } from '../view/cells';

const LONGEST_CELL = 100;
const NOISE_ROWS = 5;
/** These two are printed once, for the whole log. */
const LOG_TABLES = ['errors', 'noise'];

function aligned(rows: readonly (readonly string[])[], isNumber: (column: number) => boolean): string[] {
  const cells = rows.map((row) => row.map((text) => abbreviate(text, LONGEST_CELL)));
  const widths = cells[0]?.map((_, column) => Math.max(...cells.map((row) => row[column]!.length))) ?? [];
  const pad = (text: string, column: number): string =>
    isNumber(column) ? text.padStart(widths[column]!) : text.padEnd(widths[column]!);
  return cells.map((row) => `  ${row.map(pad).join('  ')}`.trimEnd());
}

function tableLines({ title, columns, rows, note }: Table): string[] {
  const heading = [...columns.map((column) => column.title), 'Log line'];
  const body = rows.map(({ cells, line }) => [...cells.map(({ text }) => text), String(line)]);
  const isNumber = (column: number): boolean => column === columns.length || columns[column]?.type === 'number';
  return ['', title, ...(rows.length > 0 ? aligned([heading, ...body], isNumber) : []), ...(note ? [`  ${note}`] : [])];
}

function matchLines({ view, build, firstLine, lastLine }: MatchReport, inFull: boolean): string[] {
  const heading = [view.title, build, `lines ${firstLine}-${lastLine}`].filter(Boolean).join(' · ');
  const notices = view.notices.map(({ text, line }) => `  ! ${text} (line ${line})`);
  if (!inFull) return ['', heading, ...notices];
  const figures = view.headlines.map(({ label, value, detail, line }) => [
    label,
    value ?? NOT_MEASURED,
    detail,
    line === undefined ? '' : `line ${line}`,
  ]);
  const tables = view.tables.filter(({ id }) => !LOG_TABLES.includes(id));
  return ['', heading, ...notices, '', ...aligned(figures, (column) => column === 1), ...tables.flatMap(tableLines)];
}

/** Every played match in full, and one line for each other boot. */
export function reportAsText(report: Report, name: string): string {
  const { matches, lineCount, defaultMatch, crashes } = report;
  const played = matches.filter((match) => match.played).length;
  const logTables = report.tables.map((table) => ({
    ...table,
    title: `${table.title}, whole log`,
    rows: table.id === 'noise' ? table.rows.slice(0, NOISE_ROWS) : table.rows,
  }));
  const lines = [
    `${name}: ${counted(lineCount, 'line')}, ${counted(matches.length, 'boot')}, ${played} played`,
    ...crashes.map(({ cause, line }) => `  ! Crash at line ${line}: ${cause}`),
    ...matches.flatMap((match, index) => matchLines(match, match.played || index === defaultMatch)),
    ...logTables.flatMap(tableLines),
  ];
  // A control character from the log would be a command to the terminal.
  return lines.map((line) => `${line.replace(/\p{Cc}/gu, '\ufffd')}\n`).join('');
}
