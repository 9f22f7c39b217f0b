import { once } from 'node:events';
import type { Writable } from 'node:stream';

const BATCH_LENGTH = 64 * 1024;

/** A log can hold escape sequences, which must reach a terminal as text. */
function printable(text: string): string {
  // eslint-disable-next-line no-control-regex
  return text.replace(/[\x00-\x08\x0a-\x1f\x7f-\x9f]/g, '\ufffd');
}

export class Output {
  private batch = '';

  constructor(
    private readonly out: Writable,
    private readonly errors: Writable,
  ) {}

  write(text: string): void {
    this.batch += text;
    if (this.batch.length >= BATCH_LENGTH) this.send();
  }

  line(text = ''): void {
    this.write(`${printable(text)}\n`);
  }

  json(value: unknown): void {
    this.write(`${JSON.stringify(value, null, 2)}\n`);
  }

  warn(message: string): void {
    this.errors.write(`rpt-lens: ${printable(message)}\n`);
  }

  /** Waits for a slow reader, so that output does not pile up in memory. */
  async flush(): Promise<void> {
    this.send();
    if (this.out.writableNeedDrain) await once(this.out, 'drain');
  }

  private send(): void {
    if (this.batch) this.out.write(this.batch);
    this.batch = '';
  }
}
