import { own } from '../text/collections';
import type { ColorRole } from './report';
import { SIDE_COLORS, SIDE_NAMES } from './spec';

export const UNKNOWN_SIDE = 'Unknown';

/** The name of a side that is given by name or by number. */
export function sideNamed(value: string | undefined): string | undefined {
  return value === undefined ? undefined : (own(SIDE_NAMES, value) ?? own(SIDE_NAMES, value.toUpperCase()));
}

export function colorOfSide(side: string): ColorRole | undefined {
  return own(SIDE_COLORS, side);
}
