import { placeIn, type SourceFile } from '../sqf/sourceFile';
import { throughLocals, type Carried, type Format, type Literal, type Sum, type Value } from '../sqf/value';
import { typeOf } from '../sqf/valueType';
import { getOrAdd } from '../text/collections';
import { choiceOf, loopOf } from './choices';
import { argumentFor, type ConstantLookup, type Context } from './context';
import { sliceText, type Hole, type Piece, type Template, type Text } from './template';

// Past these a value counts as unknown, which keeps the work for one statement small whatever the source.
const MOST_PIECES = 1_500;
const DEEPEST = 400;
export const PLACEHOLDER = /%(\d+)/g;

function textsOf(literal: Literal, file: SourceFile): Text[] {
  const text = (content: string, start: number, end: number, isVerbatim: boolean): Text[] =>
    content ? [{ kind: 'text', text: content, place: { file, start, end }, isVerbatim }] : [];
  if (literal.isFromMacro) return text(literal.text, literal.start, literal.end, false);
  // A doubled quote is one character of output, so the text is cut after each to keep offsets true.
  const quote = file.lines.text[literal.start]!;
  let start = literal.start + 1;
  if (!literal.text.includes(quote)) return text(literal.text, start, start + literal.text.length, true);
  return literal.text.split(quote).flatMap((part, index, parts) => {
    const content = index < parts.length - 1 ? part + quote : part;
    const pieces = text(content, start, start + content.length, true);
    start += content.length + 1;
    return pieces;
  });
}

function someText(template: Template, test: (text: string) => boolean): boolean {
  return template.some((piece) => {
    if (piece.kind === 'choice') return piece.options.some((option) => someText(option, test));
    return piece.kind === 'repeat' ? someText(piece.body, test) : piece.kind === 'text' && test(piece.text);
  });
}

function sizeOf(template: Template): number {
  let size = 0;
  for (const piece of template) {
    if (piece.kind === 'choice') size += sizeOf(piece.options.flat());
    else if (piece.kind === 'repeat') size += sizeOf(piece.body);
    else size++;
  }
  return size;
}

function hasText(template: Template): boolean {
  return someText(template, () => true);
}

/** A variable's text is spelled out where it gives the line structure. As the value of a field it stays one hole. */
function givesStructure(template: Template, before: Piece | undefined): boolean {
  if (!before) return hasText(template);
  if (before.kind === 'text' && before.text.endsWith('=')) return someText(template, (text) => /\|\w+=/.test(text));
  const isPlain = template.every((piece) => piece.kind === 'text' || piece.kind === 'hole');
  return isPlain ? hasText(template) : someText(template, (text) => text.includes('|'));
}

/** `+` also adds numbers and joins arrays. A wrapper's parameter or a constant may yet turn out to be text. */
function mayJoinText(sum: Sum, context: Context): boolean {
  const type = typeOf(sum);
  if (type === 'string' || (type === undefined && context.call)) return true;
  return sum.parts.some((part) => part.form === 'global');
}

class TemplateBuilder {
  private readonly built = new Map<Context, Map<Value, Template>>();
  private depth = 0;

  constructor(private readonly constantOf: ConstantLookup) {}

  /** All that a value prints. One value gives the very same pieces each time, which lets choices share them. */
  expand(value: Value, context: Context): Template {
    if (value.form === 'computed') return [hole(value, context)];
    const built = getOrAdd(this.built, context, () => new Map<Value, Template>());
    let template = built.get(value);
    if (!template) {
      template = ++this.depth > DEEPEST ? undefined : this.expandOnce(value, context, built);
      this.depth--;
      if (!template || sizeOf(template) > MOST_PIECES) template = [hole(value, context)];
      built.set(value, template);
    }
    return template;
  }

  private expandOnce(value: Value, context: Context, built: Map<Value, Template>): Template | undefined {
    switch (value.form) {
      case 'literal':
        return value.type === 'string' ? textsOf(value, context.file) : undefined;
      case 'sum':
        return mayJoinText(value, context) ? this.sum(value.parts, context) : undefined;
      case 'format':
        return this.format(value, context);
      case 'either':
        return this.either(value.options, context);
      case 'carried':
        return this.loop(value, context, built);
      case 'local':
        return this.expand(value.value, context);
      default: {
        const isConstant = value.form === 'global' && value.via !== 'object';
        const bound = isConstant ? this.constantOf(value.id) : argumentFor(value, context);
        return bound && this.expand(bound.value, bound.context);
      }
    }
  }

  /** What a value adds to a line after the piece `before`. */
  part(value: Value, context: Context, before: Piece | undefined, isJoined: boolean): Template {
    const argument = argumentFor(throughLocals(value), context);
    if (argument) {
      const isValue = before?.kind === 'text' && /[=|]$/.test(before.text);
      return this.part(argument.value, argument.context, isValue ? before : undefined, isJoined);
    }
    const template = this.expand(value, context);
    const isMacroWithPipe = value.form === 'literal' && value.isFromMacro && value.text.includes('|');
    const isNamed = value.form === 'local' || value.form === 'global' || isMacroWithPipe;
    const isSpelledOut = isNamed ? givesStructure(template, before) : value.form === 'format' || hasText(template);
    // A loop's own variable must stay recognisable, and an empty string adds nothing.
    const isCarried = !before && leadsWithCarried(template);
    if (isSpelledOut || isCarried || template.length === 0) return template;
    const isItself = template.length === 1 && template[0]!.kind === 'hole' && !template[0]!.known;
    return [hole(value, context, isItself ? undefined : template, isJoined)];
  }

  private sum(parts: readonly Value[], context: Context): Template | undefined {
    const pieces: Piece[] = [];
    for (const part of parts) pieces.push(...this.part(part, context, pieces.at(-1), true));
    return hasText(pieces) || leadsWithCarried(pieces) ? pieces : undefined;
  }

  private format({ pattern, args }: Format, context: Context): Template | undefined {
    const fill = (template: Template): Template => {
      const pieces: Piece[] = [];
      for (const piece of template) {
        if (piece.kind === 'choice') pieces.push({ ...piece, options: piece.options.map(fill) });
        else if (piece.kind !== 'text') pieces.push(piece);
        else this.fillText(piece, args, context, pieces);
      }
      return pieces;
    };
    const template = this.expand(pattern, context);
    return hasText(template) ? fill(template) : undefined;
  }

  private fillText(text: Text, args: readonly Value[], context: Context, pieces: Piece[]): void {
    let start = 0;
    for (const match of text.text.matchAll(PLACEHOLDER)) {
      if (pieces.length > MOST_PIECES) return;
      if (match.index > start) pieces.push(sliceText(text, start, match.index));
      const argument = args[Number(match[1]) - 1];
      if (argument) pieces.push(...this.part(argument, context, pieces.at(-1), false));
      start = match.index + match[0].length;
    }
    if (start < text.text.length) pieces.push(sliceText(text, start));
  }

  private either(options: readonly Value[], context: Context): Template | undefined {
    // A branch that leaves the value unset would stop the statement, so it prints no line to match.
    const set = options.filter(
      (option) => option.form !== 'unset' && !(option.form === 'computed' && option.command === 'nil'),
    );
    return set.length ? choiceOf(set.map((option) => this.expand(option, context))) : undefined;
  }

  private loop(value: Carried, context: Context, built: Map<Value, Template>): Template | undefined {
    const before = value.before.form === 'unset' ? [] : this.expand(value.before, context);
    const previous = hole(value, context);
    built.set(value, [previous]);
    const known = built.size;
    const pass = this.expand(value.after, context);
    // What was built on the stand-in is only true inside this pass.
    for (const inner of [...built.keys()].slice(known)) built.delete(inner);
    const template = loopOf(before, pass, previous);
    return hasText(template) || leadsWithCarried(template) ? template : undefined;
  }
}

function leadsWithCarried([first]: Template): boolean {
  if (first?.kind === 'choice') return first.options.some(leadsWithCarried);
  return first?.kind === 'hole' && first.value.form === 'carried' && typeOf(first.value) === 'string';
}

function hole(value: Value, context: Context, known?: Template, isJoined = false): Hole {
  return { kind: 'hole', place: placeIn(context.file, value), value, known, isJoined };
}

/** The template of a `diag_log`'s operand. */
export function buildTemplate(message: Value, context: Context, constantOf: ConstantLookup): Template {
  const builder = new TemplateBuilder(constantOf);
  const list = throughLocals(message);
  if (list.form !== 'list') return builder.part(message, context, undefined, false);
  const place = placeIn(context.file, list);
  const text = (content: string): Text => ({ kind: 'text', text: content, place, isVerbatim: false });
  const items = list.items.flatMap((item, index): Piece[] => [
    ...(index > 0 ? [text(',')] : []),
    item.form === 'literal' && item.type === 'string' ? text(`"${item.text}"`) : hole(item, context),
  ]);
  return [text('['), ...items, text(']')];
}
