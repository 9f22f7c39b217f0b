import type { LogSource } from '../rpt/logSource';

/** A log that stands still at what has been read, for as long as `isPaused`. */
export function pausingSource(source: LogSource, isPaused: () => boolean): LogSource {
  return {
    openCursor: (onLine) => {
      const cursor = source.openCursor(onLine);
      return {
        isValid: () => isPaused() || cursor.isValid(),
        advance: () => !isPaused() && cursor.advance(),
        get tail() {
          return cursor.tail;
        },
        get fractionRead() {
          return cursor.fractionRead;
        },
      };
    },
  };
}
