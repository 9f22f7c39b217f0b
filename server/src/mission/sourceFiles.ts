import type { Host } from '../host/host';
import { Pace } from '../text/pace';
import { extensionOf, folderOf, foldersUpFrom, joinPath, nameOf } from '../text/paths';
import { messageOf } from '../text/strings';

export const PROJECT_FILE = '.rpt-lens.json';

export type FileRole = 'script' | 'header' | 'marker' | 'parser' | 'project';

const ROLES: Readonly<Record<string, FileRole>> = {
  '.sqf': 'script',
  '.hpp': 'header',
  '.h': 'header',
  '.inc': 'header',
  '.ext': 'header',
  '.template': 'header',
  '.sqm': 'marker',
  '.py': 'parser',
  '.ps1': 'parser',
  '.psm1': 'parser',
  '.js': 'parser',
  '.ts': 'parser',
};

export const WATCHED_EXTENSIONS = Object.keys(ROLES).map((extension) => extension.slice(1));

/** Undefined for a file that plays no part. */
export function roleOf(path: string): FileRole | undefined {
  return nameOf(path) === PROJECT_FILE ? 'project' : ROLES[extensionOf(path)];
}

export function isSkippedFolder(name: string): boolean {
  return name.startsWith('.') || name === 'node_modules' || name === '__pycache__';
}

export interface WalkOptions {
  readonly isExcluded: (path: string) => boolean;
  readonly onSkip: (message: string) => void;
  readonly pace?: Pace;
  /** By default, every file with a role. */
  readonly isWanted?: (path: string) => boolean;
}

/** The wanted files under `root`. What cannot be read is reported and passed over. */
export async function findSourceFiles(
  host: Host,
  root: string,
  { isExcluded, onSkip, pace = new Pace(), isWanted = (path) => roleOf(path) !== undefined }: WalkOptions,
): Promise<string[]> {
  const files: string[] = [];
  const visited = new Set<string>();
  const folders = [root];
  // Links go last, so that a folder is known by its own name rather than by a link to it.
  const links: string[] = [];
  for (let folder = folders.pop(); folder !== undefined; folder = folders.pop() ?? links.pop()) {
    await pace.breathe();
    try {
      const realPath = host.realPath(folder);
      if (visited.has(realPath)) throw new Error(`${folder} links to a folder that was already read`);
      visited.add(realPath);
      for (const { name, isFolder, isLink } of host.list(folder)) {
        const path = joinPath(folder, name);
        if (isFolder ? isSkippedFolder(name) || isExcluded(path) : !isWanted(path) || isExcluded(path)) continue;
        (isFolder ? (isLink ? links : folders) : files).push(path);
      }
    } catch (error) {
      onSkip(`Skipped: ${messageOf(error)}`);
    }
  }
  return files.sort();
}

const MISSION_MARKERS = new Set(['mission.sqm', 'description.ext', 'initjipcompatible.sqf']);

/** The game names a mission's folder `Name.World`. Such a folder counts even while it lacks its own files. */
function isNamedAsMission(folder: string, knownRoots: ReadonlySet<string>): boolean {
  const stem = (path: string): string => path.slice(0, path.lastIndexOf('.'));
  if (!/^[^.].*\.\w+$/.test(nameOf(folder))) return false;
  return [...knownRoots].some((root) => nameOf(root).includes('.') && folderOf(stem(root)) === folderOf(folder));
}

/** The mission folders among `paths`. A mission holds no other, unless that has a `mission.sqm` of its own. */
export function findMissionRoots(paths: readonly string[]): string[] {
  const markers = paths.filter((path) => MISSION_MARKERS.has(nameOf(path).toLowerCase()));
  const roots = new Set(markers.map(folderOf));
  const certain = new Set(markers.filter((path) => roleOf(path) === 'marker').map(folderOf));
  const folders = new Set(paths.map(folderOf));
  for (const folder of folders) folders.add(folderOf(folder));
  for (const folder of [...folders].filter((candidate) => isNamedAsMission(candidate, roots))) roots.add(folder);
  return [...roots]
    .filter((root) => certain.has(root) || ![...roots].some((outer) => root.startsWith(`${outer}/`)))
    .sort();
}

/** The mission that a file or folder lies in, looking upwards on disk. */
export function enclosingMission(host: Host, path: string): string | undefined {
  let found: string | undefined;
  for (const folder of foldersUpFrom(path)) {
    if (host.status(joinPath(folder, 'mission.sqm'))) return folder;
    if (host.status(joinPath(folder, 'description.ext'))) found = folder;
  }
  return found;
}
