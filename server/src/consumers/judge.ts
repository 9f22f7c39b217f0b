import { HOLE, type Variant } from '../template/shape';
import { memoize, unique } from '../text/collections';
import { nearMiss } from '../text/nearMiss';
import { listOf } from '../text/strings';
import { eventsIn, versionIn, type Consumer } from './consumer';
import { eventsOf, explainMismatch, unknownEvent, wrongWord, type Mismatch } from './mismatch';
import { literalChar } from './pattern';
import { printedLineOf, type PrintedLine } from './printedLine';
import { Trial } from './trial';

/** What the source can print. Pass the same object for every consumer: what is derived from it is kept. */
export interface Emitted {
  readonly families: readonly string[];
  variantsOf(family: string): readonly Variant[];
  /** The variants without a family, in which one may still stand in mid-sentence. */
  readonly freeText: readonly Variant[];
}

/** A shorter word is too often one letter away from an unrelated one. */
const SHORTEST_SLIP = 5;

const linesOf = memoize((emitted: Emitted) =>
  [...emitted.families.flatMap((family) => emitted.variantsOf(family)), ...emitted.freeText].map(printedLineOf),
);
const allEventsOf = memoize((emitted: Emitted) => eventsOf(linesOf(emitted)));

/** The lines that spell the consumer's name as a field or as the end of one. */
function linesNamedBy(trial: Trial, emitted: Emitted): PrintedLine[] {
  const { name, terms, role } = trial.consumer;
  const field = [...(role === 'event' ? [literalChar('|')] : []), ...terms.slice(0, name.length)];
  const isWhole = terms.length > name.length;
  const lines = trial.spelling(name, linesOf(emitted)).filter((line) => line.text.includes('|'));
  // Only where the name ends a line is the missing pipe after it worth a word.
  const isField = (line: PrintedLine): boolean =>
    !isWhole || ['|', HOLE, '\n'].some((next) => `${line.upperText}\n`.includes(name.toUpperCase() + next));
  return lines.filter(isField).filter(trial.matcher(field));
}

/** The families whose lines a consumer is after, whether or not it can read them. */
export function familiesReadBy(consumer: Consumer, emitted: Emitted): string[] {
  const { name, role, terms } = consumer;
  if (role === 'family' || (role === 'either' && emitted.families.includes(name))) return [name];
  const trial = new Trial(consumer);
  const named = linesNamedBy(trial, emitted);
  const whole = named.filter((line) => eventsOf([line]).includes(name));
  const meant = whole.length > 0 ? whole : named;
  const read = meant.filter(trial.matcher(terms));
  return unique((read.length > 0 ? read : meant).flatMap(({ variant }) => variant.family ?? []));
}

/** Whether a value, such as the one in `WILDCARD_W‹n›` or `‹prefix›|v1`, can supply a name that no line spells. */
function mayBeComputed(trial: Trial, emitted: Emitted): boolean {
  const { role, terms } = trial.consumer;
  const lines = linesOf(emitted);
  if (role !== 'family') return lines.some(trial.matcher([literalChar('|'), ...terms], false));
  const rest = terms.slice(trial.consumer.name.length);
  return trial.spelling(`${HOLE}|v`, lines).some((line) => !line.variant.family && trial.matcher(rest)(line));
}

function judgeUnknownName(trial: Trial, emitted: Emitted): Mismatch | undefined {
  const { consumer } = trial;
  const { name, role, origin } = consumer;
  const known = [...(role === 'event' ? [] : emitted.families), ...(role === 'family' ? [] : allEventsOf(emitted))];
  const suggestion = nearMiss(name, known);
  const isSlip = suggestion !== undefined && (role === 'family' || name.length >= SHORTEST_SLIP);
  if (!isSlip && (origin !== 'game' || mayBeComputed(trial, emitted))) return undefined;
  return wrongWord(consumer, { index: 0, text: name }, `Nothing emits \`${name}\``, suggestion);
}

function judgeVersion(trial: Trial, lines: readonly PrintedLine[]): Mismatch | undefined {
  const { consumer } = trial;
  const version = versionIn(consumer.terms);
  if (!version || lines.some(trial.matcher(consumer.terms.slice(0, version.index + version.text.length)))) return;
  const versions = unique(lines.flatMap(({ variant }) => variant.shape?.version ?? [])).sort();
  const emitted = versions.map((each) => `\`${each}\``);
  const instead = versions.length > 0 ? `only as ${listOf(emitted)}` : 'without a version';
  const distance = (other: string): number => Math.abs(Number(other.slice(1)) - Number(version.text.slice(1)));
  const nearest = versions.toReversed().sort((a, b) => distance(a) - distance(b))[0];
  return wrongWord(
    consumer,
    version,
    `\`${consumer.name}\` is emitted ${instead}, not as \`${version.text}\``,
    nearest,
  );
}

function judgeFields(trial: Trial, lines: readonly PrintedLine[]): Mismatch | undefined {
  const { consumer } = trial;
  const events = eventsIn(consumer.terms);
  // Some value could print any word, but hardly one that is a slip away from an event.
  const slip = events.find(
    ({ text }) =>
      text.length >= SHORTEST_SLIP && trial.spelling(text, lines).length === 0 && nearMiss(text, eventsOf(lines)),
  );
  if (slip) return unknownEvent(consumer, slip, lines);

  // Where statements spell out the events, the hidden fields of other statements are not taken to repeat them.
  const spelling = events.reduce((left, { text }) => trial.spelling(text, left), lines);
  const meant = spelling.length > 0 ? spelling : lines;
  const canRead = meant.some(trial.matcher(consumer.terms)) || lines.some(trial.matcher(consumer.terms, false));
  return canRead ? undefined : explainMismatch(trial, meant);
}

/** Why the consumer cannot read anything that is emitted. When in doubt, it can. */
export function judgeConsumer(consumer: Consumer, emitted: Emitted): Mismatch | undefined {
  if (consumer.origin === 'tool' || emitted.families.length === 0) return undefined;
  const trial = new Trial(consumer);
  const lines = linesNamedBy(trial, emitted);
  const isTelemetry =
    consumer.origin === 'game' || emitted.families.includes(consumer.name) || consumer.keys.length > 0;
  if (lines.length > 0 && !isTelemetry) return undefined;
  const mismatch =
    lines.length === 0 ? judgeUnknownName(trial, emitted) : (judgeVersion(trial, lines) ?? judgeFields(trial, lines));
  return trial.isInconclusive ? undefined : mismatch;
}
