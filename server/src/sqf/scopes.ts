import type { Span } from '../text/span';
import { either, type Carried, type Routine, type Unset, type Value } from './value';

interface Cell {
  readonly name: string;
  readonly depth: number;
  /** The outer local of the same name, which it hides. */
  readonly hidden: Cell | undefined;
  value: Value;
}

type Changes = ReadonlyMap<Cell, Value>;

const NO_CHANGES: Changes = new Map();

interface Scope {
  readonly cells: Cell[];
  /** Each `exitWith`: how long the trail was, what its block changed, and its result. */
  readonly exits: { readonly mark: number; readonly changes: Changes; readonly result: Value }[];
}

/** The locals of one routine, as they stand at the statement being read. Names are lower case. */
export class Scopes {
  private readonly stack: Scope[] = [];
  private readonly visible = new Map<string, Cell | undefined>();
  /** What each assignment replaced, so that a branch can be taken back before its sibling is read. */
  private readonly trail: { cell: Cell; replaced: Value }[] = [];

  constructor(
    readonly routine: Routine,
    private readonly isIsolated: boolean,
    private readonly outer?: Scopes,
  ) {}

  read(name: string, { start, end }: Span): Value {
    return this.visible.get(name)?.value ?? { form: 'unset', start, end, reason: this.whyUnset(name) };
  }

  declare(name: string, value: Value): void {
    const cell = { name, depth: this.stack.length, hidden: this.visible.get(name), value };
    this.stack[cell.depth - 1]!.cells.push(cell);
    this.visible.set(name, cell);
  }

  assign(name: string, value: Value): void {
    const cell = this.visible.get(name);
    if (cell) {
      this.set(cell, value);
    } else {
      this.declare(name, value);
      this.routine.assignsFree.add(name);
    }
  }

  /** Called code may have assigned the local. */
  mayAssign(name: string, value: Value): void {
    const cell = this.visible.get(name);
    if (cell) this.set(cell, either(value, [cell.value, value]));
  }

  block(span: Span, run: () => Value): Value {
    const scope: Scope = { cells: [], exits: [] };
    this.stack.push(scope);
    const result = run();
    this.stack.pop();
    for (let cell = scope.cells.pop(); cell; cell = scope.cells.pop()) this.visible.set(cell.name, cell.hidden);
    if (scope.exits.length === 0) return result;
    if (this.stack.length > 0) {
      const exits = scope.exits.map(({ mark, changes }) => new Map([...this.valuesAt(mark), ...changes]));
      this.merge(span, [NO_CHANGES, ...exits]);
    }
    return either(span, [...scope.exits.map((exit) => exit.result), result]);
  }

  /** Reads branches of which exactly one runs. */
  branches(span: Span, runs: readonly (() => Value)[], condition?: Value): Value {
    const outcomes = runs.map((run) => this.tryOut(run));
    const changes = outcomes.map((outcome) => outcome.changes);
    const results = outcomes.map((outcome) => outcome.result);
    this.merge(span, changes, condition);
    return either(span, results, condition);
  }

  /** Reads a branch that leaves the current block. */
  exit(run: () => Value): void {
    this.stack.at(-1)!.exits.push(Object.assign(this.tryOut(run), { mark: this.trail.length }));
  }

  /** Reads a body that runs any number of times, and assigns `names`. */
  loop({ start, end }: Span, names: Iterable<string>, run: () => void): void {
    const carried = new Map<Cell, Carried>();
    for (const name of names) {
      const cell = this.visible.get(name);
      if (cell && !carried.has(cell)) {
        carried.set(cell, { form: 'carried', start, end, before: cell.value, after: cell.value });
      }
    }
    for (const [cell, value] of carried) this.set(cell, value);
    run();
    for (const [cell, value] of carried) {
      value.after = cell.value;
      this.set(cell, value);
    }
  }

  /** A name stays among the visible ones, without a cell, once its block has ended. */
  private whyUnset(name: string): Unset['reason'] {
    if (this.visible.has(name) && (this.isIsolated || !this.outer)) return 'ended';
    return this.isIsolated ? 'isolated' : 'free';
  }

  private set(cell: Cell, value: Value): void {
    this.trail.push({ cell, replaced: cell.value });
    cell.value = value;
  }

  /** What the living cells that changed since `mark` held then. */
  private valuesAt(mark: number): Map<Cell, Value> {
    const values = new Map<Cell, Value>();
    for (let at = this.trail.length - 1; at >= mark; at--) {
      const { cell, replaced } = this.trail[at]!;
      if (cell.depth <= this.stack.length) values.set(cell, replaced);
    }
    return values;
  }

  private tryOut(run: () => Value): { changes: Changes; result: Value } {
    const mark = this.trail.length;
    const result = run();
    if (this.trail.length === mark) return { changes: NO_CHANGES, result };
    const changes = this.valuesAt(mark);
    changes.forEach((before, cell) => {
      changes.set(cell, cell.value);
      cell.value = before;
    });
    this.trail.length = mark;
    return { changes, result };
  }

  private merge(span: Span, outcomes: readonly Changes[], condition?: Value): void {
    outcomes.forEach((changes, index) => {
      for (const cell of changes.keys()) {
        if (outcomes.findIndex((other) => other.has(cell)) < index) continue;
        const options = outcomes.map((other) => other.get(cell) ?? cell.value);
        this.set(cell, either(span, options, condition));
      }
    });
  }
}
