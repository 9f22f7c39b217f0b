export interface FolderEntry {
  readonly name: string;
  readonly isFolder: boolean;
  readonly isLink?: boolean;
}

export interface FileStatus {
  readonly isFolder: boolean;
  readonly size: number;
  readonly modified: number;
}

/** All that the product asks of a file system. It can only read. Methods throw an error that names the cause. */
export interface Host {
  /** Undefined when nothing is there. */
  status(path: string): FileStatus | undefined;
  list(folder: string): FolderEntry[];
  read(path: string): Uint8Array;
  /** Up to `length` bytes. The file is not held open, so its writer can go on, trim it or rename it. */
  readRange(path: string, position: number, length: number): Uint8Array;
  /** The path with its links followed. */
  realPath(path: string): string;
}
