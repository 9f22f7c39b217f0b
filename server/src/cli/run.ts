import { parseArgs } from 'node:util';
import { version } from '../../../package.json';
import { own } from '../text/collections';
import { nearMiss } from '../text/nearMiss';
import { listOf, messageOf } from '../text/strings';
import { COMMANDS, type Command } from './commands';
import type { Output } from './output';

const OPTIONS = {
  source: { type: 'string' },
  mission: { type: 'string' },
  format: { type: 'string' },
  against: { type: 'string' },
  'fail-on': { type: 'string' },
  stdio: { type: 'boolean' },
  // Language clients add this one by themselves.
  clientProcessId: { type: 'string' },
  help: { type: 'boolean', short: 'h' },
  version: { type: 'boolean' },
} as const;

const HELP_END = `
LOG may be - for standard input. DIR is a mission folder, or a folder that holds several.
--mission NAME picks one of them; otherwise it is the one that best explains the log.
--fail-on is error (the default), warning, information, hint or never.
Exit status: 0 when nothing reaches --fail-on, 1 when something does, 2 for a wrong call or an unreadable input.
`;

function help(): string {
  const commands = Object.entries(COMMANDS).map(([name, { usage, summary, formats }]) => {
    const format = formats.length > 1 ? ` [--format ${formats.join('|')}]` : '';
    return `  rpt-lens ${name} ${usage}${format}\n      ${summary}\n`;
  });
  return `RPT Lens ${version}: Arma logs, and the SQF that writes them.\n\n${commands.join('')}${HELP_END}`;
}

function findCommand(name: string | undefined): Command {
  const command = own(COMMANDS, name ?? '');
  if (command) return command;
  const suggestion = nearMiss(name ?? '', Object.keys(COMMANDS));
  const advice = suggestion
    ? `did you mean ${suggestion}?`
    : `expected ${listOf(Object.keys(COMMANDS), 'or')} (see --help)`;
  throw new Error(`${name === undefined ? 'no command' : `unknown command '${name}'`}: ${advice}`);
}

async function dispatch(args: string[], output: Output): Promise<number> {
  const { values, positionals } = parseArgs({ args, options: OPTIONS, allowPositionals: true });
  const [name, ...paths] = positionals;
  if (values.help || values.version || name === 'help') {
    output.write(values.version ? `${version}\n` : help());
    return 0;
  }
  const command = findCommand(name);
  const stray = Object.keys(values).find((option) => option !== 'format' && !command.options.includes(option));
  if (stray) throw new Error(`${name!} does not take --${stray}`);
  const { format = command.formats[0]!, source, mission, against } = values;
  if (!command.formats.includes(format)) {
    throw new Error(`${name!} has no format '${format}': expected ${listOf(command.formats, 'or')}`);
  }
  if (paths.length < command.paths[0] || paths.length > command.paths[1]) {
    throw new Error(`usage: rpt-lens ${name!} ${command.usage}`);
  }
  return (await command.load()).run({ paths, format, source, mission, against, failOn: values['fail-on'], output });
}

/** Runs the command line, and gives its exit status. */
export async function run(args: string[], output: Output): Promise<number> {
  try {
    const status = await dispatch(args, output);
    await output.flush();
    return status;
  } catch (error) {
    output.warn(messageOf(error).split(/\n|(?<=')\. To specify/)[0]!);
    return 2;
  }
}
