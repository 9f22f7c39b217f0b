// A seeded, made-up server log in the WASP mission's formats, for tests and the benchmark.

const SIDES = ['WEST', 'EAST'];
const TOWNS = ['Ashford', 'Brennik', 'Calder', 'Dunmore', 'Eskel', 'Farrow', 'Gorsk', 'Halden', 'Ivrin', 'Jelna'];
const TOWN_COUNT = 40;
const PLAYERS = ['Alder', 'Birch', '[TAG] Cedar'].map((name, index) => ({ name, uid: `7656119000000010${index}` }));
const WORLD = 'Takistan';
const BUILD = 'build1-generated';
const SAMPLE_MINUTES = 5;
const TERRITORY_MINUTES = 30;
const RULE = '='.repeat(69);
const BANNER = [
  RULE,
  '== C:\\Arma2\\arma2oaserver.exe',
  '== "C:\\Arma2\\arma2oaserver.exe" -port=2302',
  RULE,
  'Exe timestamp: 2026/01/01 00:00:00',
  'Current time:  2026/02/01 18:00:00',
  '',
  'Version 1.64.144629',
];
const SCRIPT_ERRORS = [
  ['_distance = _leader distance _target;', '_target;', 'Undefined variable in expression: _target', 'Orders.sqf', 88],
  ['_share = _funds / _teams;', '/ _teams;', 'Zero divisor', 'Economy.sqf', 41],
];

/** Mulberry32. */
function createRandom(seed) {
  let state = seed;
  const next = () => {
    state = (state + 0x6d2b79f5) | 0;
    let mixed = Math.imul(state ^ (state >>> 15), state | 1);
    mixed ^= mixed + Math.imul(mixed ^ (mixed >>> 7), mixed | 61);
    return ((mixed ^ (mixed >>> 14)) >>> 0) / 2 ** 32;
  };
  const between = (low, high) => low + Math.floor(next() * (high - low + 1));
  return { between, chance: (odds) => next() < odds, pick: (items) => items[between(0, items.length - 1)] };
}

const clamp = (value, low, high) => Math.round(Math.min(high, Math.max(low, value)));
const telemetry = (...fields) => `"${fields.join('|')}"`;
const pairs = (values) => Object.entries(values).map(([key, value]) => `${key}=${value}`);
const createSide = () => ({ ai: 12, towns: 0, funds: 200_000, posture: '?', tel: 2, underway: [] });

/** A war that goes on a minute at a time. */
class Match {
  minute = 0;
  sequence = 0;
  sides = { WEST: createSide(), EAST: createSide() };
  guerrillas = 10;
  counters = { disp: 0, arrv: 0, recov: 0, mhqrel: 0 };
  oilfield = { owner: 'N', income: 0 };
  territory = undefined;

  constructor(random) {
    this.random = random;
  }

  get ai() {
    return this.sides.WEST.ai + this.sides.EAST.ai + this.guerrillas;
  }

  get fps() {
    return clamp(52 - this.ai / 16 - this.minute / 60 + this.random.between(-2, 2), 8, 50);
  }

  /** The headless clients drop out for a while in every third hour. */
  get hasHeadless() {
    return this.minute % 180 < 150 || this.minute % 180 > 165;
  }

  groupsOf(side) {
    return clamp(this.sides[side].ai / 2.4 + this.minute / 12, 1, 144);
  }

  *playMinute() {
    for (const side of SIDES) yield* this.command(side);
    this.guerrillas = clamp(this.guerrillas + this.random.between(-6, 6) + (this.minute < 30 ? 2 : 0), 6, 90);
    this.holdGround();
    yield* this.fight();
    yield* this.heartbeats();
    if (this.minute % SAMPLE_MINUTES === 0) yield* this.sample();
    yield* this.engineOutput();
    this.minute++;
  }

  *command(side) {
    const { random, minute } = this;
    const own = this.sides[side];
    const event = (name, values) => telemetry('AICOMSTAT|v2|EVENT', side, minute, name, ...pairs(values));
    own.ai = clamp(own.ai + (70 + 5 * own.towns - own.ai) / 12 + random.between(-7, 7), 4, 220);
    own.funds = clamp(own.funds + 120 * own.towns - 1_500 + random.between(-4_000, 4_000), 0, 900_000);
    if (minute > 2 && (own.posture === '?' || random.chance(0.015))) {
      own.posture = random.pick(['spearhead', 'spearhead', 'relief', 'strike', 'laststand']);
    }
    if (minute > 40 && random.chance(own.tel === 1 ? 0.01 : 0.04)) own.tel = 3 - own.tel;
    if (minute > 4 && random.chance(0.6)) {
      const order = { team: `${side === 'WEST' ? 'B' : 'O'} 1-1-${random.pick('ABCDEFGH')}`, town: random.pick(TOWNS) };
      own.underway.push(order);
      this.counters.disp++;
      yield event('ASSAULT_DISPATCH', { ...order, dist: random.between(400, 4_000), reissue: false });
    }
    if (own.underway.length > 3) {
      const order = own.underway.shift();
      const arrives = random.chance(side === 'WEST' ? 0.5 : 0.35);
      const outcome = { ...order, dist: random.between(50, arrives ? 200 : 2_000), elapsed: random.between(90, 600) };
      yield event(arrives ? 'ASSAULT_ARRIVED' : 'ASSAULT_STRANDED', outcome);
      if (arrives) this.arrive(side);
      else if (random.chance(0.2)) this.counters.recov++;
    }
    const supply = random.between(9_000, 14_000);
    const tick = [own.towns, supply, own.funds, this.groupsOf(side), 0, '0:0:0', `units=${own.ai}`];
    yield telemetry('AICOMSTAT|v1|TICK', side, minute, ...tick);
    yield `"[AICOM INFORMATION] Commander.sqf: ${side} weighed ${random.between(3, 30)} targets and kept its plan."`;
  }

  arrive(side) {
    this.counters.arrv++;
    if (!this.random.chance(0.3)) return;
    const [own, enemy] = [this.sides[side], this.sides[side === 'WEST' ? 'EAST' : 'WEST']];
    if (own.towns + enemy.towns >= TOWN_COUNT - 2) {
      if (enemy.towns === 0) return;
      enemy.towns--;
    }
    own.towns++;
  }

  holdGround() {
    const { random, oilfield } = this;
    if (this.minute > 60 && random.chance(0.015)) oilfield.owner = random.pick(['W', 'W', 'E', 'E', 'G', 'W!', 'E!']);
    if (oilfield.owner === 'W' || oilfield.owner === 'E') oilfield.income += 25;
    const leader = SIDES.find((side) => this.sides[side].towns >= 0.5 * TOWN_COUNT);
    if (!leader || this.territory?.minutesLeft === 1) this.territory = undefined;
    else this.territory = { leader, minutesLeft: (this.territory?.minutesLeft ?? TERRITORY_MINUTES + 1) - 1 };
  }

  *fight() {
    const { random, minute } = this;
    const count = minute < 5 ? 0 : random.between(0, Math.ceil(this.ai / 20));
    for (let kill = 0; kill < count; kill++) {
      const killer = random.pick([...SIDES, 'WEST', 'GUER']);
      const victim = random.pick([...SIDES, 'GUER'].filter((side) => side !== killer));
      const uid = killer !== 'GUER' && random.chance(0.08) ? random.pick(PLAYERS).uid : '';
      const facts = [uid, '', killer, victim, 'Rifleman', random.between(5, 500), 'INF', 'hw=', 'vc=Rifleman'];
      yield telemetry(
        'WASPSTAT|v1',
        ++this.sequence,
        'KILL',
        ...facts,
        `t=${60 * minute + Math.floor((25 * kill) / count)}`,
      );
    }
  }

  *heartbeats() {
    const { random, minute: t } = this;
    for (const name of this.hasHeadless ? ['HC-2:10', 'HC-2:11'] : []) {
      const load = { fps: clamp(this.fps + random.between(0, 9), 5, 50), units: Math.round(this.ai / 2), groups: 20 };
      yield telemetry('HCSTAT|v1', name, ...pairs({ ...load, t }));
    }
    for (const [index, { name, uid }] of PLAYERS.entries()) {
      const score = Math.floor((t * (index + 2)) / 9);
      yield telemetry('PLAYERSTAT|v1', ++this.sequence, name, uid, 1 + (index % 2), score, 0, 0, `t=${t}`, 'td=0');
    }
    yield telemetry('CONTESTED|v1', ...pairs({ count: random.between(0, 3), t }));
  }

  *sample() {
    const { random, minute, sides, fps, territory, oilfield } = this;
    const { WEST: west, EAST: east } = sides;
    const groups = { west: this.groupsOf('WEST'), east: this.groupsOf('EAST'), guer: Math.ceil(this.guerrillas / 3) };
    const headless = this.hasHeadless ? clamp(fps + random.between(0, 4), 5, 46) : -1;
    const values = {
      ...{ tier: 0, players: PLAYERS.length, AI_W: west.ai, AI_E: east.ai, AI_GUER: this.guerrillas, AI_TOT: this.ai },
      ...{ groups: groups.west + groups.east + groups.guer, fps, map: WORLD, build: BUILD, hc_fps: headless },
      ...{ townsW: west.towns, townsE: east.towns, townsG: TOWN_COUNT - west.towns - east.towns },
      ...{ postW: west.posture, postE: east.posture, ...this.counters, patr: random.between(0, 4), sort: 0 },
      ...{
        telW: west.tel,
        telE: east.tel,
        terr: territory ? `${territory.leader[0]}:${territory.minutesLeft}` : 'none',
      },
      fpsmin: clamp(fps - random.between(1, random.chance(0.08) ? 18 : 5), 2, 50),
      hc2fps: headless < 0 ? -1 : headless + random.between(1, 4),
      ...{ grpW: minute === 0 ? -1 : groups.west, grpE: minute === 0 ? -1 : groups.east },
      ...{ oilOwn: oilfield.owner, oilInc: oilfield.income },
    };
    yield telemetry('WASPSCALE|v2', minute, ...pairs(values));
    yield telemetry('GRPBUDGET|v1', minute, ...pairs({ ...groups, cap: 144 }));
    for (const side of SIDES) {
      const teams = { srvTeams: 0, hcTeams: this.groupsOf(side), foundedTeams: this.groupsOf(side) };
      const sizes = { unitsPerTeam: 4, remnants: 0, infPerTeam: 6, infTeams: 5, vehPerTeam: 3, vehTeams: 2 };
      yield telemetry('CMDRSTAT|v1', side, minute, ...pairs({ ...teams, ...sizes }));
    }
  }

  *engineOutput() {
    const { random } = this;
    for (let count = random.between(0, 24); count > 0; count--) {
      if (random.chance(0.6))
        yield `Server: Object ${random.between(2, 5)}:${random.between(100, 9_999)} not found (message 94)`;
      else yield random.pick(["Warning Message: '/' is not a value", 'Out of path-planning region']);
    }
    if (this.minute === 0 || !random.chance(0.05)) return;
    const [expression, position, message, file, line] = random.pick(SCRIPT_ERRORS);
    yield* [`Error in expression <${expression}>`, `  Error position: <${position}>`, `  Error ${message}`];
    yield `File mpmissions\\__cur_mp.${WORLD}\\Server\\${file}, line ${line}`;
  }
}

function* boot(random, minutes) {
  yield telemetry('WASPRELEASE|v1', ...pairs({ candidate: BUILD, git: '0000000000', terrain: WORLD.toLowerCase() }));
  yield `"MISSINIT: missionName=Generated, worldName=${WORLD}, isMultiplayer=true, isServer=true, isDedicated=true"`;
  const match = new Match(random);
  while (match.minute <= minutes) yield* match.playMinute();
}

/** The lines of one engine run: a boot that is never played, then `matches` matches of `minutes` each. */
export function* generateLogLines({ minutes = 60, matches = 1, seed = 1 } = {}) {
  const random = createRandom(seed);
  yield* BANNER;
  yield* boot(random, 0);
  for (let match = 0; match < matches; match++) yield* boot(random, minutes);
}

/** The same as one text. A minute of play takes about 2 KiB. */
export function generateLog(options) {
  return [...generateLogLines(options), ''].join('\r\n');
}
