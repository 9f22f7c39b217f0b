import { findLayout, type Documentation, type Layout } from '../reference/layouts';
import type { Family, FieldFacts, Reference } from '../reference/schema';
import { readingOf } from '../reference/values';
import type { ScriptRecord } from '../rpt/record';
import type { Telemetry } from '../rpt/telemetry';
import { memoize } from '../text/collections';
import type { Selector } from './spec';

/** A documented field, and how to find it in a line: by `position`, or else by `marker`. */
export interface Slot {
  readonly name: string;
  readonly facts: FieldFacts;
  readonly position: number | undefined;
  readonly marker: string;
}

interface Slots {
  readonly byName: ReadonlyMap<string, Slot>;
  readonly clock: Slot | undefined;
  readonly sequence: Slot | undefined;
}

function slotsOf(family: Family, layout?: Layout): Slots {
  const keys = [...Object.entries(family.keys ?? {}), ...(layout?.keys ?? [])];
  const slots: Slot[] = [
    ...keys.map(([name, facts]) => ({ name, facts, position: undefined, marker: `|${name}=` })),
    ...(layout?.positional ?? []).map((facts, position) => ({ name: facts.name, facts, position, marker: '' })),
  ];
  return {
    byName: new Map(slots.map((slot) => [slot.name, slot])),
    clock: slots.findLast(({ facts }) => facts.kind === 'clock'),
    sequence: slots.findLast(({ facts }) => facts.kind === 'sequence'),
  };
}

const familiesOf = memoize((reference: Reference) => new Map(Object.entries(reference.families ?? {})));
const slotsByLayout = memoize((family: Family) => new Map<Layout | undefined, Slots>());

/**
 * A telemetry line whose fields are fetched by name. Most lines are asked for one or two, so nothing is split.
 * A field that may have been cut short reads as absent.
 */
export class DocumentedLine implements Documentation {
  readonly layout: Layout | undefined;
  readonly slots: Slots;
  private readonly fieldsStart: number;

  private constructor(
    readonly family: Family,
    private readonly record: ScriptRecord,
    readonly telemetry: Telemetry,
  ) {
    this.fieldsStart = (telemetry.versionSpan ?? telemetry.familySpan).end + 1;
    this.layout = findLayout(family, telemetry.version, (position) => this.textAt(position));
    const known = slotsByLayout(family);
    let slots = known.get(this.layout);
    if (!slots) known.set(this.layout, (slots = slotsOf(family, this.layout)));
    this.slots = slots;
  }

  /** Undefined unless the record is telemetry of a family that the reference knows. */
  static of(reference: Reference, record: ScriptRecord | undefined): DocumentedLine | undefined {
    const family = record?.telemetry && familiesOf(reference).get(record.telemetry.family);
    return family && new DocumentedLine(family, record, record.telemetry);
  }

  is({ family, record, where }: Selector): boolean {
    if (this.telemetry.family !== family || (record !== undefined && this.layout?.id !== record)) return false;
    return !where || this.value(where.field) === where.is;
  }

  value(name: string): string | undefined {
    const slot = this.slots.byName.get(name);
    return slot && this.valueIn(slot);
  }

  /** Null for a sentinel or an invalid value; undefined when the line lacks the field. */
  reading(name: string): number | null | undefined {
    const value = this.value(name);
    const facts = this.slots.byName.get(name)?.facts;
    return value === undefined ? undefined : (readingOf(facts, name, value) ?? null);
  }

  /** The mission time that the line gives. */
  get minute(): number | undefined {
    const { clock } = this.slots;
    const time = clock && this.reading(clock.name);
    if (typeof time !== 'number' || !Number.isFinite(time) || time < 0) return undefined;
    return clock?.facts.unit === 'seconds' ? time / 60 : time;
  }

  private valueIn({ position, marker }: Slot): string | undefined {
    if (position !== undefined) return this.textAt(position);
    const at = this.record.text.indexOf(marker, this.fieldsStart - 1);
    return at < 0 ? undefined : this.textFrom(at + marker.length);
  }

  private textAt(position: number): string | undefined {
    let start = this.fieldsStart;
    for (let skipped = 0; skipped < position; skipped++) {
      start = this.record.text.indexOf('|', start) + 1;
      if (start === 0) return undefined;
    }
    return this.textFrom(start);
  }

  private textFrom(start: number): string | undefined {
    const { text, end, ending } = this.record;
    const pipe = text.indexOf('|', start);
    if (pipe >= 0) return text.slice(start, pipe);
    return ending === 'whole' && start <= end ? text.slice(start, end) : undefined;
  }
}
