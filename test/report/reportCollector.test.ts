import { describe, expect, test } from 'vitest';
import { generateLogLines } from '../../scripts/lib/generateLog.mjs';
import { builtInReference } from '../../server/src/reference/reference';
import { ReportCollector } from '../../server/src/report/reportCollector';
import { BOOT, ERROR_BLOCK, event, kill, matchOf, read, reportOf, rowsOf, sample } from './helpers';

describe('samples', () => {
  test('gauges leave out sentinels and invalid values', () => {
    const { scale, view } = matchOf(
      sample(0, { fps: 40, hc_fps: -1, grpW: -1 }),
      sample(5, { fps: 'any', hc_fps: -1, grpW: 8 }),
      sample(10, { fps: 45, hc_fps: -1, grpW: 12 }),
    );
    expect(scale?.gauges).toMatchObject({ fps: { min: 40, median: 42.5, max: 45 }, hc_fps: null, grpW: { min: 8 } });
    const chart = (id: string) => view.charts.find((candidate) => candidate.id === id)!;
    expect(chart('groups').series[0]).toMatchObject({ x: [0, 5, 10], y: [null, 8, 12], lines: [2, 3, 4] });
    expect(chart('headless').series).toEqual([]);
  });

  test('what an old build lacks is not measured, never 0', () => {
    const match = matchOf(sample(5), sample(10));
    expect(match.scale).toMatchObject({ counters: { disp: null }, gauges: { townsW: null }, arrivalConversion: null });
    expect(match.notMeasured).toEqual(['assaults', 'kills', 'sequenceGaps']);
    expect(match.view.headlines.find(({ label }) => label === 'Kills')?.value).toBeNull();
    expect(match.telUptime).toEqual({ WEST: null, EAST: null });
  });

  test('growth does not cross a match start', () => {
    const lines = [BOOT, sample(5, { disp: 2 }), sample(10, { disp: 22 }), BOOT, sample(5, { disp: 30 })];
    expect(reportOf(lines).matches.map(({ scale }) => scale?.counters.disp)).toEqual([20, null]);
  });

  test('a counter that falls adds only its rises, and the report says so', () => {
    const match = matchOf(...[0, 22, 3, 8].map((disp, index) => sample(5 * index, { disp })));
    expect(match.scale?.counters.disp).toBe(27);
    expect(match.view.notices).toEqual([{ text: expect.stringContaining('disp falls'), line: 4 }]);
  });

  test('a clock that goes back is laid end to end', () => {
    const { view, minutes } = matchOf(sample(0), sample(20), sample(0), sample(20));
    expect([minutes, view.charts[0]!.series[0]!.x]).toEqual([40, [0, 20, 20, 40]]);
  });

  test('the cut last field of a truncated line is not a reading', () => {
    const head = '"WASPSCALE|v2|10|tier=0|AI_TOT=99|build=';
    const match = matchOf(sample(5), head.padEnd(1023 - '|fps=4'.length, 'x') + '|fps=4');
    expect(match.scale).toMatchObject({ samples: 2, gauges: { fps: { min: 46 }, AI_TOT: { max: 99 } } });
    expect(match.view.charts[0]!.series[0]!.y).toEqual([46, null]);
    expect(match.view.fields.find(({ id }) => id === 'WASPSCALE fps')?.readings).toBe(1);
    expect(match.fpsAtPeakAi).toEqual({ ai: 99, fps: null, line: 3 });
  });

  test('states become posture changes, uptime, clock runs and owners', () => {
    const match = matchOf(
      sample(0, { postW: '?', telW: 2, telE: 0, terr: 'none', oilOwn: '-', oilInc: -1 }),
      sample(5, { postW: 'relief', telW: 1, telE: 0, terr: 'W:30', oilOwn: 'N', oilInc: 0 }),
      sample(10, { postW: 'relief', telW: 1, telE: 0, terr: 'W:25', oilOwn: 'E!', oilInc: 0 }),
      sample(15, { postW: 'strike', telW: 1, telE: 0, terr: 'none', oilOwn: 'E!', oilInc: '1.2e+006' }),
    );
    expect(rowsOf(match, 'posture')).toEqual(['5 | WEST | relief', '15 | WEST | relief → strike']);
    expect(match.telUptime).toEqual({ WEST: 0.75, EAST: null });
    expect(rowsOf(match, 'territory')).toEqual(['WEST | 5 | 10 | 25']);
    expect(rowsOf(match, 'oilfield')).toEqual(['all | Income 1,200,000', '5 | Neutral', '10 | EAST, sabotaged']);
  });
});

describe('events', () => {
  test('conversion by counters stands apart from conversion by events, whose side may be a number', () => {
    const match = matchOf(
      sample(0, { disp: 0, arrv: 0 }),
      event('WEST', 1, 'ASSAULT_DISPATCH'),
      event('0', 2, 'ASSAULT_DISPATCH'),
      event('0', 3, 'ASSAULT_ARRIVED'),
      event('EAST', 3, 'ASSAULT_DISPATCH_SKIPPED'),
      sample(5, { disp: 22, arrv: 3 }),
    );
    expect([match.scale?.arrivalConversion, match.arrivalConversionByEvents]).toEqual([0.136, 0.5]);
    expect(rowsOf(match, 'assaults')).toEqual(['WEST | 2 | 1 | 50%']);
  });

  test('setbacks are counted by side', () => {
    const match = matchOf(
      event('EAST', 1, 'RALLY_ORDER'),
      event('EAST', 2, 'RALLY_ORDER'),
      event('WEST', 3, 'ASSAULT_STRANDED'),
    );
    expect(rowsOf(match, 'setbacks')).toEqual(['Stranded on the way | WEST | 1', 'Ordered back to rally | EAST | 2']);
  });

  test('kills count with and without players', () => {
    const match = matchOf(kill(1), kill(2, 'WEST', 'EAST', '76561190000000009'), kill(3, 'GUER', 'WEST'));
    expect(match).toMatchObject({ kills: 3, killsInvolvingPlayers: 1 });
    expect(match.killsBySide[0]).toEqual({ killer: 'WEST', victim: 'EAST', count: 2, line: 2 });
  });

  test('PLAYERSTAT shares the sequence, which starts anew with each boot', () => {
    const player = '"PLAYERSTAT|v1|7|Name|1|1|0|0|0|t=4|td=0"';
    const { matches } = reportOf([BOOT, kill(6), player, kill(8), BOOT, kill(1), kill(3), kill(4)]);
    expect(matches.map(({ sequenceGaps }) => sequenceGaps)).toEqual([0, 1]);
  });

  test('the end of a round names the winner', () => {
    expect(matchOf('"WASPSTAT|v1|9|ROUNDEND|EAST|3600|Utes"').winner).toBe('EAST');
  });
});

describe('engine output', () => {
  test('one error block 60,000 times is one error with its count', () => {
    const lines = [BOOT, ...Array<string[]>(60_000).fill(ERROR_BLOCK).flat()];
    const { scriptErrors } = reportOf(lines, 'json', () => ({ file: 'Server/Pay.sqf', line: 9 }));
    expect(scriptErrors).toMatchObject([
      { message: 'Zero divisor', line: 7, file: 'Server/Pay.sqf', sourceLine: 9, count: 60_000, logLine: 4 },
    ]);
  });

  test('each match has its own share of an error', () => {
    const { matches } = reportOf([...ERROR_BLOCK, sample(5), ...ERROR_BLOCK, BOOT, ...ERROR_BLOCK]);
    expect(matches.map((match) => rowsOf(match, 'errors'))).toEqual([
      ['Zero divisor | Server/Pay.sqf:7 | 2'],
      ['Zero divisor | Server/Pay.sqf:7 | 1'],
    ]);
  });

  test('50,000 lines that differ in a number are one row of noise', () => {
    const lines = Array.from({ length: 50_000 }, (_, index) => `Server: Object 3:${index} not found`);
    expect(reportOf([...lines, 'Always 12']).noise).toEqual([
      { text: 'Server: Object <n>:<n> not found', count: 50_000, line: 1 },
      { text: 'Always 12', count: 1, line: 50_001 },
    ]);
  });

  test('a flood is counted after any number of distinct lines', () => {
    const word = (index: number) => [...String(index)].map((digit) => 'ghijklmnop'[Number(digit)]).join('');
    const distinct = Array.from({ length: 25_000 }, (_, index) => `Missing ${word(index)}`);
    expect(reportOf([...distinct, 'Flood', 'Flood']).noise[0]).toMatchObject({ text: 'Flood', count: 2 });
  });
});

describe('whole logs', () => {
  const lines = [...generateLogLines({ minutes: 420 })] as string[];

  test('a generated match agrees with a plain count of its lines', () => {
    const countOf = (text: string) => lines.filter((line) => line.includes(text)).length;
    const { matches, defaultMatch } = reportOf(lines);
    expect([matches.map(({ played }) => played), defaultMatch]).toEqual([[false, true], 1]);
    expect(matches[1]).toMatchObject({
      minutes: 420,
      scale: { samples: 85, counters: { disp: countOf('ASSAULT_DISPATCH') } },
      assaults: { dispatched: countOf('ASSAULT_DISPATCH'), arrived: countOf('ASSAULT_ARRIVED') },
      kills: countOf('|KILL|'),
      sequenceGaps: 0,
    });
  });

  test('later boots change neither the match nor the default', () => {
    const longer = reportOf([...lines, ...generateLogLines({ matches: 0 })]);
    expect(longer.matches[1]).toEqual(reportOf(lines).matches[1]);
    expect(longer.defaultMatch).toBe(1);
  });

  test('building in mid-read changes nothing', () => {
    const collector = new ReportCollector(builtInReference);
    const reader = read(lines.slice(0, 5_000), collector);
    const early = collector.build(reader);
    for (const line of lines.slice(5_000)) reader.push(line);
    expect(collector.build(reader)).toEqual(reportOf(lines));
    expect(early).toEqual(reportOf(lines.slice(0, 5_000)));
  });

  test('an empty log has no match', () => {
    expect(reportOf([])).toMatchObject({ matches: [], defaultMatch: null, scriptErrors: [] });
  });
});
