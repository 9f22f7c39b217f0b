import type { MatchTally } from '../matchTally';
import type { MatchFigures, MatchView, NoiseRow, Notice, Report, ReportedError } from '../report';
import { counted, formatDuration } from './cells';
import { headlines } from './headlines';
import { errorTable, familyTable, noiseTable } from './logTables';
import { oilfieldTable, postureTable, telTable, territoryTable } from './stateTables';
import { assaultTable, counterTable, gaugeTable, killTable, setbackTable } from './warTables';

/** What the engine wrote during one match. */
export interface EngineOutput {
  readonly errors: readonly ReportedError[];
  readonly noise: readonly NoiseRow[];
  readonly crashes: Report['crashes'];
}

function titleOf({ boot }: MatchTally, { world, played, minutes }: MatchFigures): string {
  const length = played ? minutes !== null && formatDuration(minutes) : 'not played';
  return [`Match ${boot.index + 1}`, world, length].filter(Boolean).join(' · ');
}

/** What a reader must know before trusting the figures. */
function noticesOf({ boot, progress, samples, cutLines }: MatchTally, { crashes }: EngineOutput): Notice[] {
  const notices = crashes.map(({ cause, line }) => ({ text: `The engine crashed: ${cause}`, line }));
  if (!boot.hasMarker) {
    notices.push({
      text: 'The log does not show this match start, so counts may be partial.',
      line: boot.firstLine + 1,
    });
  }
  if (progress.restartLine !== undefined) {
    const text = 'The clock goes back without a mission start. Its stretches are laid end to end.';
    notices.push({ text, line: progress.restartLine + 1 });
  }
  for (const [key, { firstFallLine: line }] of samples.counters) {
    if (line !== undefined) notices.push({ text: `The counter ${key} falls. Its growth counts only the rises.`, line });
  }
  if (cutLines.firstLine !== undefined) {
    const text = `The engine cut ${counted(cutLines.total, 'telemetry line')} short. A cut field is left out.`;
    notices.push({ text, line: cutLines.firstLine });
  }
  return notices;
}

export function matchView(tally: MatchTally, figures: MatchFigures, engine: EngineOutput): MatchView {
  const { samples, axis } = tally;
  return {
    title: titleOf(tally, figures),
    notices: noticesOf(tally, engine),
    headlines: headlines(tally, figures, engine.errors),
    charts: tally.charts?.build(axis, (event) => tally.isMeasured(event)) ?? [],
    tables: [
      postureTable(samples),
      telTable(samples),
      territoryTable(samples),
      oilfieldTable(samples),
      killTable(figures),
      assaultTable(tally, figures),
      setbackTable(tally, figures),
      counterTable(samples, figures),
      gaugeTable(samples, figures),
      familyTable(figures.families),
      errorTable(engine.errors),
      noiseTable(engine.noise),
    ],
    fields: tally.fields?.list(axis) ?? [],
  };
}
