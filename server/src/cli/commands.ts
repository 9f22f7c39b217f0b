import type { Output } from './output';

export interface Invocation {
  readonly paths: readonly string[];
  readonly format: string;
  readonly source: string | undefined;
  readonly mission: string | undefined;
  readonly against: string | undefined;
  readonly failOn: string | undefined;
  readonly output: Output;
}

export interface Command {
  /** What follows the command's name. */
  readonly usage: string;
  readonly summary: string;
  readonly options: readonly string[];
  /** The first is the default. */
  readonly formats: readonly string[];
  readonly paths: readonly [fewest: number, most: number];
  /** `run` gives the exit status. What it throws is shown as one line, with status 2. */
  load(): Promise<{ run(invocation: Invocation): Promise<number> }>;
}

/** Each is loaded when it is run, since a short run is mostly start-up. */
export const COMMANDS: Readonly<Record<string, Command>> = {
  check: {
    usage: 'PATH... [--source DIR] [--mission NAME] [--against GITREF] [--fail-on LEVEL]',
    summary: 'Find the faults in logs, SQF files and folders of source.',
    options: ['source', 'mission', 'against', 'fail-on'],
    formats: ['text', 'json', 'github', 'sarif'],
    paths: [1, Infinity],
    load: () => import('./commands/check'),
  },
  report: {
    usage: 'LOG [--source DIR] [--mission NAME]',
    summary: 'Sum up the matches in a log.',
    options: ['source', 'mission'],
    formats: ['text', 'json', 'csv', 'html'],
    paths: [1, 1],
    load: () => import('./commands/report'),
  },
  resolve: {
    usage: 'LOG --source DIR [--mission NAME]',
    summary: 'Give the statement behind each line that a script wrote.',
    options: ['source', 'mission'],
    formats: ['text', 'json'],
    paths: [1, 1],
    load: () => import('./commands/resolve'),
  },
  emitters: {
    usage: 'DIR',
    summary: 'List every statement that writes to the log, with what it prints.',
    options: [],
    formats: ['text', 'json'],
    paths: [1, 1],
    load: () => import('./commands/emitters'),
  },
  anchors: {
    usage: '--source DIR [--mission NAME]',
    summary: 'Say where each place that the reference cites is now.',
    options: ['source', 'mission'],
    formats: ['text', 'json'],
    paths: [0, 0],
    load: () => import('./commands/anchors'),
  },
  lsp: {
    usage: '--stdio',
    summary: 'Run the language server, for any editor.',
    options: ['stdio', 'clientProcessId'],
    formats: ['text'],
    paths: [0, 0],
    load: () => import('./commands/lsp'),
  },
};
