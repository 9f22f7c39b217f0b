import type { Hole, Piece, Template, Text } from './template';

/** Any text: further passes of a loop, or choices too many to list. */
export interface Gap {
  readonly kind: 'gap';
}

export type Atom = Text | Hole | Gap;

const GAP: Gap = { kind: 'gap' };
const MOST_VARIANTS = 64;

function optionsOf(piece: Piece): Atom[][] {
  if (piece.kind === 'choice') return piece.options.flatMap(flatten).slice(0, 4 * MOST_VARIANTS);
  if (piece.kind !== 'repeat') return [[piece]];
  const passes = flatten(piece.body);
  return [[], ...passes.map((pass) => [...pass, GAP])];
}

/** Too many combinations: enough of them to show every option once, and a loose one that matches the others. */
function cover(slots: readonly Atom[][][]): Atom[][] {
  const longest = slots.map((options) => options.reduce((a, b) => (b.length > a.length ? b : a)));
  const swaps = slots.flatMap((options, at) =>
    options.filter((option) => option !== longest[at]).map((option) => ({ at, option })),
  );
  const loose = slots.flatMap((options) => (options.length === 1 ? options[0]! : [GAP]));
  return [
    longest.flat(),
    ...swaps.slice(0, MOST_VARIANTS).map(({ at, option }) => longest.with(at, option).flat()),
    loose,
  ];
}

/** The ways through a template, each without choices. */
export function flatten(template: Template): Atom[][] {
  if (template.every((piece) => piece.kind === 'text' || piece.kind === 'hole')) return [[...template]];
  const slots = template.map(optionsOf);
  if (slots.reduce((count, options) => count * options.length, 1) > MOST_VARIANTS) return cover(slots);
  return slots.reduce((heads, options) => heads.flatMap((head) => options.map((option) => [...head, ...option])), [[]]);
}

/** The texts that a hole can print, when all of them are known. */
export function knownTexts({ known }: Hole): string[] | undefined {
  const ways = known && flatten(known);
  if (!ways?.every((atoms) => atoms.every((atom) => atom.kind === 'text'))) return undefined;
  return ways.map((atoms) => atoms.map((atom) => atom.text).join(''));
}
