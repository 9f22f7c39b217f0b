import { own } from '../../text/collections';
import type { Row, Table } from '../report';
import type { SampleTally } from '../sampleTally';
import { OILFIELD, POSTURE, TEL, TERRITORY } from '../spec';
import { MOST_STRETCHES, type Stretch } from '../tallies';
import { formatNumber, formatPercent, numberCell, sideCell } from './cells';

function stretchesOf(samples: SampleTally, key: string): (Stretch & { state: string })[] {
  const stretches = samples.states.get(key)?.stretches ?? [];
  return stretches.filter((stretch): stretch is Stretch & { state: string } => stretch.state !== null);
}

/** `whenEmpty` is for samples that have the keys, and nothing to list. */
function noteOn(samples: SampleTally, keys: string[], rows: readonly Row[], whenEmpty: string): string | undefined {
  const histories = keys.flatMap((key) => samples.states.get(key) ?? []);
  if (histories.length === 0) return `Not measured: no sample has ${keys.join(' or ')}.`;
  if (histories.some(({ isCutShort }) => isCutShort)) return `Only the first ${MOST_STRETCHES} changes are listed.`;
  return rows.length === 0 ? whenEmpty : undefined;
}

export function postureTable(samples: SampleTally): Table {
  const rows = Object.entries(POSTURE.bySide)
    .flatMap(([side, key]) =>
      stretchesOf(samples, key).flatMap(({ state, minute, line }, index, all) => {
        const before = all[index - 1]?.state;
        const change = { text: before === undefined ? state : `${before} → ${state}` };
        return before === state ? [] : { line, cells: [numberCell(minute), sideCell(side), change] };
      }),
    )
    .sort((a, b) => a.line - b.line);
  return {
    id: 'posture',
    title: 'Posture changes',
    columns: [{ title: 'Minute', type: 'number' }, { title: 'Side' }, { title: 'Posture' }],
    rows,
    note: noteOn(samples, Object.values(POSTURE.bySide), rows, 'Not measured: no posture was set.'),
  };
}

export function telTable(samples: SampleTally): Table {
  const rows = Object.entries(TEL.bySide).flatMap(([side, key]) => {
    const { alive, total } = samples.telSamples(key);
    const seen = samples.states.get(key)?.samples;
    const line = seen?.get(TEL.alive)?.line ?? seen?.firstLine;
    if (total === 0 || line === undefined) return [];
    const uptime = { text: formatPercent(alive, total), share: alive / total };
    return { line, cells: [sideCell(side), { text: `${formatNumber(alive)} of ${formatNumber(total)}` }, uptime] };
  });
  return {
    id: 'tel',
    title: 'TEL uptime',
    columns: [{ title: 'Side' }, { title: 'Samples alive', type: 'number' }, { title: 'Uptime', type: 'number' }],
    rows,
    note: rows.length > 0 ? undefined : noteOn(samples, Object.values(TEL.bySide), rows, 'The TEL feature was off.'),
  };
}

export function territoryTable(samples: SampleTally): Table {
  const rows = stretchesOf(samples, TERRITORY.key).map(({ state, minute, line, lastMinute, lastValue, lastLine }) => ({
    line,
    cells: [
      sideCell(own(TERRITORY.sides, state) ?? state),
      numberCell(minute),
      numberCell(lastMinute, lastLine),
      { text: lastValue.slice(state.length + TERRITORY.separator.length), line: lastLine },
    ],
  }));
  return {
    id: 'territory',
    title: 'Territorial clock',
    columns: [
      { title: 'Side' },
      { title: 'From minute', type: 'number' },
      { title: 'To', type: 'number' },
      { title: 'Minutes left', type: 'number' },
    ],
    rows,
    note: noteOn(samples, [TERRITORY.key], rows, 'No clock was running at any sample.'),
  };
}

function incomeRows(samples: SampleTally): Row[] {
  const { last, growth, lastLine } = samples.counters.get(OILFIELD.incomeKey) ?? {};
  if (last === undefined || lastLine === undefined) return [];
  const rise = typeof growth === 'number' && growth !== last ? `, ${formatNumber(growth)} of it between samples` : '';
  return [{ line: lastLine, cells: [{ text: 'all' }, { text: `Income ${formatNumber(last)}${rise}` }] }];
}

export function oilfieldTable(samples: SampleTally): Table {
  const owners = stretchesOf(samples, OILFIELD.ownerKey).map(({ state, minute, line }): Row => {
    const letter = state.replace(OILFIELD.sabotageMark, '');
    const owner = sideCell(own(OILFIELD.owners, letter) ?? letter);
    const text = letter === state ? owner.text : `${owner.text}, sabotaged`;
    return { line, cells: [numberCell(minute), { ...owner, text }] };
  });
  const rows = [...incomeRows(samples), ...owners];
  return {
    id: 'oilfield',
    title: 'Oilfield',
    columns: [{ title: 'Minute', type: 'number' }, { title: 'Owner and income' }],
    rows,
    note: noteOn(samples, [OILFIELD.ownerKey], rows, 'Not measured: the map has none, or it was not placed yet.'),
  };
}
