import type { Location } from 'vscode-languageserver-types';
import type { Place } from '../sqf/sourceFile';
import { uriOfPath } from '../workspace/uris';

export function locationOf(place: Place): Location {
  return { uri: uriOfPath(place.file.path), range: place.file.lines.rangeOf(place) };
}
