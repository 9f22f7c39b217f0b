import type { Chart, Report } from '../../../../server/src/report/report';

// Lines count from 1. `match` is an index into the report's matches.

export type PageMessage =
  | { readonly type: 'ready' }
  | { readonly type: 'reveal'; readonly line: number }
  | { readonly type: 'openSource'; readonly file: string; readonly line: number }
  | { readonly type: 'series'; readonly match: number; readonly id: string }
  | { readonly type: 'export' };

export type HostMessage =
  /** Sent again whenever the log has grown. `match` selects one; without it the reader's choice stays. */
  | { readonly type: 'report'; readonly name: string; readonly report: Report; readonly match?: number | undefined }
  /** The answer to `series`: what a `SeriesCollector` built. */
  | { readonly type: 'series'; readonly match: number; readonly id: string; readonly chart: Chart }
  | { readonly type: 'error'; readonly message: string };
