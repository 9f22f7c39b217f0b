import type { Command } from '../command';

export const lsp: Command = {
  usage: '--stdio',
  summary: 'Run the language server, for any editor.',
  options: ['stdio', 'clientProcessId'],
  formats: ['text'],
  paths: [0, 0],
  async run() {
    // Loaded late, so that the other commands start without it.
    const { serveOnStdio } = await import('../../lsp/stdio');
    serveOnStdio();
    return 0;
  },
};
