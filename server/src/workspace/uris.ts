import { URI } from 'vscode-uri';
import { normalizePath } from '../text/paths';

// Editors spell one URI in several ways (`%5B` or `%5b`, `c%3A` or `C:`), so none is compared as it comes.

export function uriKey(uri: string): string {
  return URI.parse(uri).toString();
}

/** Undefined for a document that is not a file. */
export function pathOfUri(uri: string): string | undefined {
  const { scheme, authority, path } = URI.parse(uri);
  if (scheme !== 'file') return undefined;
  return normalizePath(authority ? `//${authority}${path}` : path.replace(/^\/(?=[A-Za-z]:)/, ''));
}

export function uriOfPath(path: string): string {
  return URI.file(path).toString();
}

export function nameOfUri(uri: string): string {
  return URI.parse(uri).path.split('/').at(-1)!;
}
