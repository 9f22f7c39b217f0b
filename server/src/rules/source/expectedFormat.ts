import type { Layout } from '../../reference/layouts';
import { leadingSlots, type Shape, type Slot } from '../../template/shape';
import { expressionOf } from '../../template/template';
import { kindOfSlot, kindOfType, type SlotKind } from './slotKind';

/** What parsers expect of a line. */
export interface WireFormat {
  readonly family: string;
  readonly version: string | undefined;
  readonly positions: readonly {
    readonly name: string;
    readonly literal?: string | undefined;
    readonly kind?: SlotKind | undefined;
    readonly expression?: string | undefined;
  }[];
  readonly keys: readonly string[];
  /** How many fields without a key stand between the keys. */
  readonly unkeyedCount: number;
  /** Whether a shape may do without one of `keys`. */
  readonly mayLack: (key: string, shape: Shape) => boolean;
  /** Only its positions are fixed. */
  readonly isOpen: boolean;
}

export function formatOfLayout(family: string, { record, positional, keys }: Layout): WireFormat {
  const order = [...keys.keys()];
  const isNewer = (key: string): boolean => keys.get(key)?.presence === 'newer';
  return {
    family,
    version: record.version,
    positions: positional.map(({ name, literal, type, values }) => ({
      name: `\`${literal ?? name}\``,
      literal,
      kind: values ? undefined : kindOfType(type),
    })),
    keys: order,
    unkeyedCount: 0,
    mayLack: (key, shape) =>
      (keys.get(key)?.presence ?? 'optional') === 'optional' ||
      (isNewer(key) && !order.slice(order.indexOf(key)).some((later) => isNewer(later) && shape.keys.includes(later))),
    isOpen: record.open ?? false,
  };
}

export function expressionIn({ holes }: Slot): string {
  return holes
    .map((hole) =>
      expressionOf(hole, 200)
        .replace(/^\(?str\b|[\s()]/g, '')
        .toLowerCase(),
    )
    .join();
}

/** The fields without a key, from a shape's first key to the last of `keys`. */
export function unkeyedAmong(keys: readonly string[], shape: Shape): Slot[] {
  const end = shape.slots.findLastIndex(({ key }) => key !== undefined && keys.includes(key));
  return shape.slots.slice(leadingSlots(shape).length, Math.max(0, end)).filter(({ key }) => key === undefined);
}

/** Prose may be reworded; only a word by itself is a name that parsers look for. */
function fixedWordOf({ literal }: Slot): string | undefined {
  return literal !== undefined && /^[\w-]+$/.test(literal) && !/^-?\d/.test(literal) ? literal : undefined;
}

export function formatOfShape(shape: Shape): WireFormat {
  const positions = leadingSlots(shape).map((slot, index) => ({
    name: `field ${index + 1}`,
    literal: fixedWordOf(slot),
    kind: kindOfSlot(slot, 'certain'),
    expression: expressionIn(slot),
  }));
  return {
    family: shape.family,
    version: shape.version,
    positions,
    keys: shape.keys,
    unkeyedCount: unkeyedAmong(shape.keys, shape).length,
    mayLack: () => false,
    isOpen: false,
  };
}
