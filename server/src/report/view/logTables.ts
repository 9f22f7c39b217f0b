import type { Cell, MatchFigures, NoiseRow, ReportedError, Table } from '../report';
import { barCell, counted } from './cells';

const MOST_ERROR_ROWS = 200;

function placeCell({ path, line, file, sourceLine }: ReportedError): Cell {
  const source = file !== null && sourceLine !== null ? { file, line: sourceLine } : undefined;
  const place = source ?? (path !== null && line !== null ? { file: path, line } : undefined);
  if (!place) return { text: 'no file given' };
  return { text: `${place.file.split(/[\\/]/).slice(-2).join('/')}:${place.line}`, source };
}

/** `errors` come with the most frequent first. */
export function errorTable(errors: readonly ReportedError[]): Table {
  const omitted = errors.length - MOST_ERROR_ROWS;
  const omittedNote = omitted > 0 ? `And ${counted(omitted, 'rarer error')}.` : undefined;
  return {
    id: 'errors',
    title: 'Script errors',
    isWide: true,
    columns: [{ title: 'Error' }, { title: 'Where', type: 'code' }, { title: 'Times', type: 'number' }],
    rows: errors.slice(0, MOST_ERROR_ROWS).map((error) => ({
      line: error.logLine,
      cells: [{ text: error.message }, placeCell(error), barCell(error.count, errors[0]!.count)],
    })),
    note: errors.length === 0 ? 'None.' : omittedNote,
  };
}

export function noiseTable(noise: readonly NoiseRow[]): Table {
  return {
    id: 'noise',
    title: 'Noisiest engine lines',
    isWide: true,
    columns: [
      { title: 'Line', type: 'code' },
      { title: 'Times', type: 'number' },
    ],
    rows: noise.map(({ text, count, line }) => ({ line, cells: [{ text }, barCell(count, noise[0]!.count)] })),
    note: noise.length === 0 ? 'None.' : undefined,
  };
}

export function familyTable(families: MatchFigures['families']): Table {
  return {
    id: 'families',
    title: 'Lines per family',
    columns: [
      { title: 'Family', type: 'code' },
      { title: 'Lines', type: 'number' },
    ],
    rows: families.map(({ family, count, line }) => ({
      line,
      cells: [{ text: family }, barCell(count, families[0]!.count)],
    })),
    note: families.length === 0 ? 'No telemetry.' : undefined,
  };
}
