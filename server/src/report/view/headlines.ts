import { bestOf } from '../../text/collections';
import type { MatchTally } from '../matchTally';
import type { Headline, MatchFigures, ReportedError } from '../report';
import type { SampleTally } from '../sampleTally';
import { GROUPS, SAMPLE_KEYS } from '../spec';
import { counted, formatDuration, formatNumber, formatPercent } from './cells';
import { NO_ASSAULT_TELEMETRY, NO_KILL_TELEMETRY, NO_SAMPLES } from './warTables';

function unmeasured(label: string, why: string): Headline {
  return { label, value: null, detail: why };
}

function withoutReading(label: string, samples: SampleTally, key: string): Headline {
  return unmeasured(label, samples.count === 0 ? NO_SAMPLES : `no reading of ${key}`);
}

function length({ progress, end }: MatchTally, { minutes, scale }: MatchFigures): Headline {
  const label = 'Length';
  if (minutes === null) return unmeasured(label, 'no clock and no timestamps');
  const detail = [counted(scale?.samples ?? 0, 'sample'), end && `${end.winner} won`].filter(Boolean).join(', ');
  return { label, value: formatDuration(minutes), detail, line: end?.line ?? progress.furthestLine! + 1 };
}

function medianOf(label: string, samples: SampleTally, key: string): Headline {
  const gauge = samples.gauge(key);
  if (!gauge) return withoutReading(label, samples, key);
  const detail = `median; ${formatNumber(gauge.min)} to ${formatNumber(gauge.max)}`;
  return { label, value: formatNumber(gauge.median), detail, line: gauge.lines.median };
}

function lowestOf(label: string, samples: SampleTally, key: string): Headline {
  const gauge = samples.gauge(key);
  if (!gauge) return withoutReading(label, samples, key);
  const detail = `lowest; median ${formatNumber(gauge.median)}`;
  return { label, value: formatNumber(gauge.min), detail, line: gauge.lines.min };
}

function fpsAtPeakAi(samples: SampleTally): Headline {
  const label = 'Fps at peak AI';
  const peak = samples.fpsAtPeakAi;
  if (!peak || peak.fps === null) return withoutReading(label, samples, peak ? SAMPLE_KEYS.fps : SAMPLE_KEYS.ai);
  return { label, value: formatNumber(peak.fps), detail: `with ${counted(peak.ai, 'unit')}`, line: peak.line };
}

function mostGroups(samples: SampleTally): Headline {
  const label = 'Most groups';
  const peaks = Object.entries(GROUPS.bySide).flatMap(([side, key]) => {
    const gauge = samples.gauge(key);
    return gauge ? { side, most: gauge.max, line: gauge.lines.max } : [];
  });
  const [peak] = bestOf(peaks, ({ most }) => most);
  if (!peak) return withoutReading(label, samples, Object.values(GROUPS.bySide).join(' or '));
  const { side, most, line } = peak;
  const detail = `${side}; the cap is ${GROUPS.cap}`;
  return { label, value: formatNumber(most), detail, line, isAlarming: most >= GROUPS.warning };
}

function conversion(label: string, arrived: number, dispatched: number, line: number | undefined): Headline {
  if (dispatched === 0) return unmeasured(label, 'nothing was dispatched');
  const detail = `${formatNumber(arrived)} of ${formatNumber(dispatched)} dispatched`;
  return { label, value: formatPercent(arrived, dispatched), detail, line };
}

function conversionByCounters(samples: SampleTally): Headline {
  const label = 'Arrivals, by counters';
  const arrivals = samples.counters.get(SAMPLE_KEYS.arrivals);
  const dispatched = samples.growth(SAMPLE_KEYS.dispatches);
  if (!arrivals) return withoutReading(label, samples, SAMPLE_KEYS.arrivals);
  if (arrivals.growth === null || dispatched === null) return unmeasured(label, 'growth takes two samples');
  return conversion(label, arrivals.growth, dispatched, arrivals.lastLine);
}

function conversionByEvents({ events: { arrival, dispatch } }: MatchTally, { notMeasured }: MatchFigures): Headline {
  const label = 'Arrivals, by events';
  if (notMeasured.includes('assaults')) return unmeasured(label, NO_ASSAULT_TELEMETRY);
  return conversion(label, arrival.total, dispatch.total, arrival.firstLine ?? dispatch.firstLine);
}

function recoveries(tally: MatchTally): Headline {
  const label = 'Unstuck events';
  const { total, firstLine } = tally.events.recovery;
  if (!tally.isMeasured('recovery')) return unmeasured(label, 'see headless logs');
  return { label, value: formatNumber(total), detail: 'on this machine only', line: firstLine };
}

function kills({ events }: MatchTally, figures: MatchFigures): Headline {
  const label = 'Kills';
  if (figures.notMeasured.includes('kills')) return unmeasured(label, NO_KILL_TELEMETRY);
  const detail = `${formatNumber(figures.killsInvolvingPlayers)} involving players`;
  return { label, value: formatNumber(figures.kills), detail, line: events.kill.firstLine };
}

function scriptErrors(errors: readonly ReportedError[]): Headline {
  const times = errors.reduce((sum, { count }) => sum + count, 0);
  return {
    label: 'Script errors',
    value: formatNumber(errors.length),
    detail: times === 0 ? 'in this match' : `${counted(times, 'time')} in this match`,
    line: errors[0]?.logLine,
    isAlarming: times > 0,
  };
}

function sequenceGaps({ numberedLines, sequenceGaps: gaps }: MatchTally): Headline {
  const label = 'Sequence gaps';
  if (numberedLines.total === 0) return unmeasured(label, 'no numbered line');
  return {
    label,
    value: formatNumber(gaps.total),
    detail: `in ${counted(numberedLines.total, 'numbered line')}`,
    line: gaps.firstLine ?? numberedLines.firstLine,
    isAlarming: gaps.total > 0,
  };
}

export function headlines(tally: MatchTally, figures: MatchFigures, errors: readonly ReportedError[]): Headline[] {
  const { samples } = tally;
  return [
    length(tally, figures),
    medianOf('Server fps', samples, SAMPLE_KEYS.fps),
    lowestOf('Server fps floor', samples, SAMPLE_KEYS.fpsFloor),
    fpsAtPeakAi(samples),
    lowestOf('Headless fps', samples, SAMPLE_KEYS.headlessFps),
    mostGroups(samples),
    conversionByCounters(samples),
    conversionByEvents(tally, figures),
    recoveries(tally),
    kills(tally, figures),
    scriptErrors(errors),
    sequenceGaps(tally),
  ];
}
