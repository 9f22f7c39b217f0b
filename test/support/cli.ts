import { execFileSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { Writable } from 'node:stream';
import { onTestFinished } from 'vitest';
import { Output } from '../../server/src/cli/output';
import { run } from '../../server/src/cli/run';
import { temporaryFolder } from './folder';
import type { Files } from './project';

export interface Row {
  file: string;
  line: number;
  code: string;
  severity: string;
  message: string;
}

export function writeFiles(files: Files): void {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, content);
  }
}

/** Makes a temporary folder the current one for the rest of the test. */
export function enterFolderWith(files: Files): void {
  const previous = process.cwd();
  process.chdir(temporaryFolder());
  onTestFinished(() => process.chdir(previous));
  writeFiles(files);
}

export async function cli(...args: string[]): Promise<{ status: number; out: string; errors: string }> {
  const written = { out: '', errors: '' };
  const stream = (name: keyof typeof written): Writable =>
    new Writable({
      write(chunk: Buffer, _encoding, done) {
        written[name] += chunk.toString();
        done();
      },
    });
  const status = await run(args, new Output(stream('out'), stream('errors')));
  return { status, ...written };
}

export async function cliJson<T = Row[]>(...args: string[]): Promise<T> {
  const { out, errors } = await cli(...args, '--format', 'json');
  if (!out) throw new Error(errors);
  return JSON.parse(out) as T;
}

export function git(...args: string[]): string {
  const settings = ['user.name=Test', 'user.email=test@example.com', 'commit.gpgsign=false', 'core.autocrlf=false'];
  return execFileSync('git', [...settings.flatMap((setting) => ['-c', setting]), ...args], {
    stdio: 'pipe',
  }).toString();
}
