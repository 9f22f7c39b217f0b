export interface Cancellation {
  readonly isCancellationRequested: boolean;
}

/** How a long job is watched and stopped. */
export interface Work {
  readonly token?: Cancellation;
  readonly progress?: (fraction: number) => void;
}

export class Cancelled extends Error {
  constructor() {
    super('Cancelled.');
  }
}

const SLICE_MS = 6;

/** Cuts a long job into slices, so that requests are answered in between. */
export class Pace {
  private sliceStart = performance.now();

  constructor(private readonly work: Work = {}) {}

  async breathe(fraction?: number): Promise<void> {
    if (performance.now() - this.sliceStart >= SLICE_MS) {
      if (fraction !== undefined) this.work.progress?.(fraction);
      await new Promise((resolve) => setImmediate(resolve));
      this.sliceStart = performance.now();
    }
    if (this.work.token?.isCancellationRequested) throw new Cancelled();
  }
}
