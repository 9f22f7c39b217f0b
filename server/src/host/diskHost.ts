import * as fs from 'node:fs';
import { normalizePath } from '../text/paths';
import type { FileStatus, FolderEntry, Host } from './host';

const CAUSES: Readonly<Record<string, string>> = {
  ENOENT: 'no such file or folder',
  EACCES: 'permission denied',
  EPERM: 'permission denied',
  EISDIR: 'it is a folder',
  ENOTDIR: 'it is not a folder',
  ELOOP: 'its links form a loop',
  EBUSY: 'another program has locked it',
};

function attempt<T>(path: string, action: () => T): T {
  try {
    return action();
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    throw new Error(`cannot read ${path}: ${CAUSES[code ?? ''] ?? message}`, { cause: error });
  }
}

function status(path: string): FileStatus | undefined {
  try {
    const stats = fs.statSync(path);
    return { isFolder: stats.isDirectory(), size: stats.size, modified: stats.mtimeMs };
  } catch {
    return undefined;
  }
}

function list(folder: string): FolderEntry[] {
  return attempt(folder, () => fs.readdirSync(folder, { withFileTypes: true })).flatMap((entry): FolderEntry[] => {
    const { name } = entry;
    if (entry.isSymbolicLink()) {
      return [{ name, isFolder: status(`${folder}/${name}`)?.isFolder ?? false, isLink: true }];
    }
    // Reading a pipe or a device could wait for ever.
    return entry.isFile() || entry.isDirectory() ? [{ name, isFolder: entry.isDirectory() }] : [];
  });
}

function readRange(path: string, position: number, length: number): Uint8Array {
  return attempt(path, () => {
    const descriptor = fs.openSync(path, 'r');
    try {
      const bytes = Buffer.allocUnsafe(length);
      return bytes.subarray(0, fs.readSync(descriptor, bytes, 0, length, position));
    } finally {
      fs.closeSync(descriptor);
    }
  });
}

export const diskHost: Host = {
  status,
  list,
  readRange,
  read: (path) => attempt(path, () => fs.readFileSync(path)),
  realPath: (path) => attempt(path, () => normalizePath(fs.realpathSync(path))),
};
