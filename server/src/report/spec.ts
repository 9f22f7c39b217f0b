import type { ColorRole, SeriesStyle } from './report';

// All that the report knows of the WASP mission. Families, records and fields are named as in the reference.

export interface Selector {
  readonly family: string;
  readonly record?: string;
  readonly where?: { readonly field: string; readonly is: string };
}

export interface EventSpec extends Selector {
  readonly sideField: string;
  /** Families whose presence shows that the log would hold this event, had it happened. */
  readonly witnesses: readonly string[];
}

export type SeriesSpec = SeriesStyle & ({ readonly event: EventName } | (Selector & { readonly field: string }));

export interface ChartSpec {
  readonly id: string;
  readonly title: string;
  readonly unit: string;
  readonly series: readonly SeriesSpec[];
  readonly limit?: { readonly value: number; readonly label: string };
}

export const SIDE_NAMES: Readonly<Record<string, string>> = {
  WEST: 'WEST',
  EAST: 'EAST',
  GUER: 'GUER',
  RESISTANCE: 'GUER',
  CIV: 'CIV',
  0: 'WEST',
  1: 'EAST',
  2: 'GUER',
};

export const SIDE_COLORS: Readonly<Record<string, ColorRole>> = { WEST: 'west', EAST: 'east', GUER: 'guer' };

/** The fields that tell whom a line is about, besides those of type `side`. */
export const SUBJECT = { sideKey: 'side', nameField: 'name' } as const;

/** The documented position that names the kind of a line, where no literal does. */
export const EVENT_FIELD = 'event';

export const SAMPLE: Selector = { family: 'WASPSCALE', record: 'sample' };

export const SAMPLE_KEYS = {
  world: 'map',
  build: 'build',
  fps: 'fps',
  fpsFloor: 'fpsmin',
  headlessFps: 'hc_fps',
  ai: 'AI_TOT',
  dispatches: 'disp',
  arrivals: 'arrv',
} as const;

export const GROUPS = { cap: 144, warning: 125, bySide: { WEST: 'grpW', EAST: 'grpE' } } as const;
export const POSTURE = { bySide: { WEST: 'postW', EAST: 'postE' } } as const;
export const TEL = { bySide: { WEST: 'telW', EAST: 'telE' }, alive: '1', featureOff: '0' } as const;
/** The clock reads `W:12`: a side, then the minutes left. */
export const TERRITORY = { key: 'terr', separator: ':', sides: { W: 'WEST', E: 'EAST' } } as const;
export const OILFIELD = {
  ownerKey: 'oilOwn',
  incomeKey: 'oilInc',
  owners: { W: 'WEST', E: 'EAST', G: 'GUER', N: 'Neutral' },
  sabotageMark: '!',
} as const;

/** The keys of a sample that hold a state, whose changes are kept. */
export const STATE_KEYS: readonly string[] = [
  ...Object.values(POSTURE.bySide),
  ...Object.values(TEL.bySide),
  TERRITORY.key,
  OILFIELD.ownerKey,
];

function commanderEvent(name: string, witnesses: readonly string[]): EventSpec {
  return { family: 'AICOMSTAT', where: { field: EVENT_FIELD, is: name }, sideField: 'side', witnesses };
}

export type EventName = 'dispatch' | 'arrival' | 'stranding' | 'unstuckStrike' | 'rally' | 'recovery' | 'kill';

export const EVENTS: Readonly<Record<EventName, EventSpec>> = {
  dispatch: commanderEvent('ASSAULT_DISPATCH', ['CMDRSTAT']),
  arrival: commanderEvent('ASSAULT_ARRIVED', ['CMDRSTAT']),
  stranding: commanderEvent('ASSAULT_STRANDED', ['CMDRSTAT']),
  unstuckStrike: commanderEvent('UNSTUCK_STRIKE', ['CMDRSTAT']),
  rally: commanderEvent('RALLY_ORDER', ['CMDRSTAT']),
  // The machine that runs the team writes it, which is mostly a headless client.
  recovery: commanderEvent('UNSTUCK_FIRED', []),
  kill: { family: 'WASPSTAT', record: 'KILL', sideField: 'killerSide', witnesses: ['WASPSTAT', 'PLAYERSTAT'] },
};

/** What keeps a dispatched team from arriving. */
export const SETBACKS: readonly { readonly event: EventName; readonly label: string }[] = [
  { event: 'stranding', label: 'Stranded on the way' },
  { event: 'unstuckStrike', label: 'Found stuck' },
  { event: 'rally', label: 'Ordered back to rally' },
];

export const KILL = { victimSideField: 'victimSide', playerFields: ['killerUid', 'victimUid'] } as const;

export const MATCH_ENDS: readonly (Selector & { readonly winnerField: string })[] = [
  { family: 'MATCH', record: 'END', winnerField: 'winner' },
  { family: 'WASPSTAT', record: 'ROUNDEND', winnerField: 'winner' },
];

function sampled(field: string, label: string, color: ColorRole, style?: Partial<SeriesStyle>): SeriesSpec {
  return { ...SAMPLE, field, label, color, ...style };
}

const STEPS = { isStepped: true };
const DASHES = { isDashed: true };

export const CHARTS: readonly ChartSpec[] = [
  {
    id: 'fps',
    title: 'Server fps',
    unit: 'fps',
    series: [sampled('fps', 'At the sample', 'primary'), sampled('fpsmin', 'Floor', 'secondary', DASHES)],
  },
  {
    id: 'headless',
    title: 'Headless client fps',
    unit: 'fps',
    series: [sampled('hc2fps', 'Fastest', 'primary'), sampled('hc_fps', 'Slowest', 'secondary', DASHES)],
  },
  {
    id: 'ai',
    title: 'AI by side',
    unit: 'units',
    series: [
      sampled('AI_W', 'WEST', 'west'),
      sampled('AI_E', 'EAST', 'east'),
      sampled('AI_GUER', 'GUER', 'guer'),
      sampled('AI_TOT', 'Total', 'neutral', DASHES),
    ],
  },
  {
    id: 'groups',
    title: 'Groups by side',
    unit: 'groups',
    series: [
      sampled('grpW', 'WEST', 'west'),
      sampled('grpE', 'EAST', 'east'),
      { family: 'GRPBUDGET', record: 'sample', field: 'guer', label: 'GUER', color: 'guer' },
    ],
    limit: { value: GROUPS.cap, label: `cap ${GROUPS.cap}` },
  },
  {
    id: 'towns',
    title: 'Towns by side',
    unit: 'towns',
    series: [
      sampled('townsW', 'WEST', 'west', STEPS),
      sampled('townsE', 'EAST', 'east', STEPS),
      sampled('townsG', 'GUER', 'guer', STEPS),
    ],
  },
  {
    id: 'assaults',
    title: 'Dispatches and arrivals',
    unit: 'running total',
    series: [
      { event: 'dispatch', label: 'Dispatch events', color: 'primary', ...STEPS },
      { event: 'arrival', label: 'Arrival events', color: 'secondary', ...STEPS },
      sampled('disp', 'Dispatch counter', 'primary', DASHES),
      sampled('arrv', 'Arrival counter', 'secondary', DASHES),
    ],
  },
];
