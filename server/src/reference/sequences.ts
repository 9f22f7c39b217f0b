/** Follows the counters that number log lines. Fields with one sequence name share a counter. */
export class SequenceTracker {
  private readonly last = new Map<string, number>();

  /** The gap, when `value` is not one more than the last. The count goes on from `value`, so a gap shows once. */
  step(name: string, value: number): { expected: number } | undefined {
    const last = this.last.get(name);
    this.last.set(name, value);
    return last === undefined || value === last + 1 ? undefined : { expected: last + 1 };
  }
}
