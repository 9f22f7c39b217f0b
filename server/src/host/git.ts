import { spawnSync } from 'node:child_process';
import { joinPath, relativePath } from '../text/paths';
import { MemoryHost } from './memoryHost';

const OUTPUT_LIMIT = 2 ** 30;
const LINK_MODE = '120000';

function git(folder: string, args: readonly string[], input?: string): Buffer {
  const result = spawnSync('git', ['-C', folder, ...args], { input, maxBuffer: OUTPUT_LIMIT });
  if (result.error) throw new Error(`cannot run git: ${result.error.message}`);
  if (result.status !== 0) {
    const firstLine = result.stderr.toString().split('\n')[0]!;
    throw new Error(firstLine.replace(/^fatal: /, ''));
  }
  return result.stdout;
}

function commitOf(folder: string, ref: string): string {
  try {
    return git(folder, ['rev-parse', '--verify', '--end-of-options', `${ref}^{commit}`])
      .toString()
      .trim();
  } catch (error) {
    throw new Error(`'${ref}' is not a commit of this repository; a shallow clone may lack it`, { cause: error });
  }
}

function readBlobs(folder: string, ids: ReadonlySet<string>): Map<string, Uint8Array> {
  const output = git(folder, ['cat-file', '--batch'], [...ids].map((id) => `${id}\n`).join(''));
  const blobs = new Map<string, Uint8Array>();
  for (let at = 0; at < output.length;) {
    const headerEnd = output.indexOf(10, at);
    const [id, , size] = output.toString('latin1', at, headerEnd).split(' ');
    if (size === undefined) throw new Error(`git lacks the object ${id!}`);
    blobs.set(id!, output.subarray(headerEnd + 1, headerEnd + 1 + Number(size)));
    at = headerEnd + Number(size) + 2;
  }
  return blobs;
}

/** The wanted files of the repository around `folder` as they were at `ref`, at their paths in the work tree. */
export function hostAtCommit(folder: string, ref: string, isWanted: (path: string) => boolean): MemoryHost {
  // Paths are reckoned from the folder, because above a folder that is reached through a link there is no repository.
  const prefix = git(folder, ['rev-parse', '--show-prefix']).toString().trim();
  const listing = git(folder, ['ls-tree', '-r', '-z', '--full-tree', commitOf(folder, ref)]).toString();
  const idByPath = new Map<string, string>();
  for (const row of listing.split('\0')) {
    const tab = row.indexOf('\t');
    const [mode, type, id] = row.slice(0, tab).split(' ');
    const path = joinPath(folder, relativePath(`/${prefix}`, `/${row.slice(tab + 1)}`));
    if (type === 'blob' && mode !== LINK_MODE && isWanted(path)) idByPath.set(path, id!);
  }
  const blobs = readBlobs(folder, new Set(idByPath.values()));
  const host = new MemoryHost();
  for (const [path, id] of idByPath) host.write(path, blobs.get(id)!);
  return host;
}
