import { unique } from '../../text/collections';
import type { MatchTally } from '../matchTally';
import type { MatchFigures, Table } from '../report';
import type { SampleTally } from '../sampleTally';
import { EVENTS, SAMPLE, SETBACKS } from '../spec';
import { barCell, formatPercent, numberCell, sideCell } from './cells';

export const NO_SAMPLES = `no ${SAMPLE.family} line`;
export const NO_KILL_TELEMETRY = `no ${EVENTS.kill.family} line`;
export const NO_ASSAULT_TELEMETRY = 'no commander events';

export function killTable({ killsBySide, notMeasured }: MatchFigures): Table {
  const whenEmpty = notMeasured.includes('kills') ? `Not measured: ${NO_KILL_TELEMETRY}.` : 'None.';
  return {
    id: 'kills',
    title: 'Kills by side',
    columns: [{ title: 'Killer' }, { title: 'Victim' }, { title: 'Kills', type: 'number' }],
    rows: killsBySide.map(({ killer, victim, count, line }) => ({
      line,
      cells: [sideCell(killer), sideCell(victim), barCell(count, killsBySide[0]!.count)],
    })),
    note: killsBySide.length === 0 ? whenEmpty : undefined,
  };
}

export function setbackTable({ events }: MatchTally, { notMeasured }: MatchFigures): Table {
  const rows = SETBACKS.flatMap(({ event, label }) =>
    events[event]
      .list()
      .map(({ key, count, line }) => ({ line, cells: [{ text: label }, sideCell(key), numberCell(count)] })),
  );
  const whenEmpty = notMeasured.includes('assaults') ? `Not measured: ${NO_ASSAULT_TELEMETRY}.` : 'None in this log.';
  return {
    id: 'setbacks',
    title: 'Assault setbacks',
    columns: [{ title: 'Event' }, { title: 'Side' }, { title: 'Times', type: 'number' }],
    rows,
    note: rows.length === 0 ? whenEmpty : undefined,
  };
}

export function assaultTable({ events: { dispatch, arrival } }: MatchTally, { notMeasured }: MatchFigures): Table {
  const sides = unique([...dispatch.list(), ...arrival.list()].map(({ key }) => key));
  const whenEmpty = notMeasured.includes('assaults') ? `Not measured: ${NO_ASSAULT_TELEMETRY}.` : 'None.';
  return {
    id: 'assaults',
    title: 'Assault events by side',
    columns: [
      { title: 'Side' },
      { title: 'Dispatched', type: 'number' },
      { title: 'Arrived', type: 'number' },
      { title: 'Share', type: 'number' },
    ],
    rows: sides.map((side) => {
      const sent = dispatch.get(side);
      const came = arrival.get(side);
      const share = { text: sent ? formatPercent(came?.count ?? 0, sent.count) : '' };
      return {
        line: (sent ?? came)!.line,
        cells: [sideCell(side), numberCell(sent?.count ?? 0), numberCell(came?.count ?? 0, came?.line), share],
      };
    }),
    note: sides.length === 0 ? whenEmpty : undefined,
  };
}

function unmeasuredNote(figures: Readonly<Record<string, unknown>> | undefined): string | undefined {
  if (!figures) return `Not measured: ${NO_SAMPLES}.`;
  const keys = Object.keys(figures).filter((key) => figures[key] === null);
  return keys.length > 0 ? `Not measured: ${keys.join(', ')}.` : undefined;
}

export function gaugeTable(samples: SampleTally, { scale }: MatchFigures): Table {
  return {
    id: 'gauges',
    title: 'Gauges',
    columns: [
      { title: 'Key', type: 'code' },
      { title: 'Lowest', type: 'number' },
      { title: 'Median', type: 'number' },
      { title: 'Highest', type: 'number' },
    ],
    rows: Object.keys(scale?.gauges ?? {}).flatMap((key) => {
      const gauge = samples.gauge(key);
      if (!gauge) return [];
      const cells = (['min', 'median', 'max'] as const).map((name) => numberCell(gauge[name], gauge.lines[name]));
      return { line: gauge.lines.min, cells: [{ text: key }, ...cells] };
    }),
    note: unmeasuredNote(scale?.gauges),
  };
}

export function counterTable(samples: SampleTally, { scale }: MatchFigures): Table {
  return {
    id: 'counters',
    title: 'Counters',
    columns: [{ title: 'Key', type: 'code' }, { title: 'Counts' }, { title: 'Growth', type: 'number' }],
    rows: [...samples.counters].flatMap(([key, { growth, lastLine }]) =>
      growth === null || lastLine === undefined
        ? []
        : { line: lastLine, cells: [{ text: key }, { text: samples.keys.get(key)?.unit ?? '' }, numberCell(growth)] },
    ),
    note: unmeasuredNote(scale?.counters),
  };
}
