import { feedersOf, type Feeder } from '../../mission/feeders';
import type { EmitterVariant } from '../../mission/emitter';
import type { FieldFacts } from '../../reference/schema';
import { meaningOfValue } from '../../reference/values';
import type { Slot } from '../../template/shape';
import { expressionOf, renderTemplate } from '../../template/template';
import { abbreviate } from '../../text/strings';
import {
  code,
  join,
  labelled,
  lines,
  linkToPlace,
  md,
  paragraphs,
  prose,
  sentences,
  series,
  type Markdown,
} from '../markdown';
import { anchorLink, anchorsOf } from './anchorLinks';
import type { Knowledge } from './knowledge';

export interface WrittenField extends EmitterVariant {
  readonly slot: Slot;
}

export interface FieldSubject {
  /** The key, or what the reference calls the position. */
  readonly name: string;
  readonly facts: FieldFacts | undefined;
  /** In a log, or where the source fixes it. */
  readonly value?: string | undefined;
  readonly written: WrittenField | undefined;
  /** What is true of this one sample, such as a counter's growth. */
  readonly remark?: Markdown | undefined;
  /** How the emitter differs from the line. */
  readonly difference?: Markdown | undefined;
}

const KINDS = { counter: 'Counter', gauge: 'Gauge', clock: 'Mission time', sequence: 'Sequence number' } as const;

function kindText({ kind, unit }: FieldFacts): Markdown | undefined {
  const text = kind ? `${KINDS[kind]}${unit ? `, in ${unit}` : ''}.` : unit && `In ${unit}.`;
  return text ? md`_${text}_` : undefined;
}

function listedValues({ values, sentinels }: FieldFacts): Markdown | undefined {
  const entries = Object.entries({ ...sentinels, ...values });
  return entries.length > 5
    ? series(
        entries.map(([value]) => code(value)),
        10,
      )
    : join(
        entries.map(([value, meaning]) => md`${code(value)} ${prose(meaning)}`),
        ' ',
      );
}

function expressionText({ slot, emitter }: WrittenField): Markdown {
  const [hole] = slot.holes;
  const atoms = slot.valueAtoms.filter((atom) => atom.kind !== 'gap');
  const expression =
    hole && atoms.length === 1
      ? expressionOf(hole, 90)
      : hole
        ? abbreviate(renderTemplate(atoms), 90)
        : `"${slot.literal ?? ''}"`;
  const place = hole?.place ?? slot.place;
  return md`${code(expression)} at ${linkToPlace(place.file === emitter.file ? place : emitter.keyword)}`;
}

export function feedersOfField({ slot, emitter }: WrittenField, { sources }: Knowledge): Feeder[] {
  return feedersOf(slot.holes, sources.missionOf(emitter));
}

function feedersText(feeders: readonly Feeder[]): Markdown | undefined {
  const shown = feeders.slice(0, 2).map(
    ({ name, writes }) =>
      md`${code(name)}, set at ${series(
        writes.map((write) => linkToPlace(write)),
        2,
      )}`,
  );
  return join(shown, '; ');
}

/** The answer first: what this value means, then the field, then where it comes from. */
export function fieldText(
  { name, facts, value, written, remark, difference }: FieldSubject,
  knowledge: Knowledge,
): Markdown | undefined {
  const title = md`**${code(value === undefined ? name : `${name} = ${abbreviate(value, 80)}`)}**`;
  const meaning = value === undefined ? undefined : prose(meaningOfValue(facts, value));
  const undocumented = written
    ? 'Only the source knows this field; the reference does not describe it.'
    : 'This field is not in the reference.';
  const description = facts ? sentences(prose(facts.meaning), kindText(facts)) : undocumented;
  const anchors = anchorsOf(facts?.anchors, knowledge).map((anchor) => anchorLink(anchor, knowledge));
  return paragraphs(
    lines(
      ...((meaning ?? remark) ? [sentences(title, meaning, remark), description] : [sentences(title, description)]),
      value === undefined && facts && labelled('Values', listedValues(facts)),
      labelled('Caution', prose(facts?.caution)),
      labelled('Wiki differs', prose(facts?.wikiDiffers)),
    ),
    lines(
      written && labelled('Written by', expressionText(written)),
      difference,
      written && labelled('Fed by', feedersText(feedersOfField(written, knowledge))),
      labelled('Reference', join(anchors, '; ')),
    ),
  );
}
