import type { Location } from 'vscode-languageserver-types';
import { assignmentsBehind } from '../mission/feeders';
import type { FieldFacts } from '../reference/schema';
import { lineNumberOf } from '../sqf/sourceFile';
import { uniqueBy } from '../text/collections';
import { anchorsOf } from './explain/anchorLinks';
import { feedersOfField, type WrittenField } from './explain/fieldText';
import type { Knowledge } from './explain/knowledge';
import { locationOf } from './locations';

/** What feeds a field: the writers of the variables that it reads, and the places that the reference cites for it. */
export function fieldImplementations(
  written: readonly WrittenField[],
  facts: FieldFacts | undefined,
  knowledge: Knowledge,
): Location[] {
  const writes = written.flatMap((field) => feedersOfField(field, knowledge)).flatMap((feeder) => feeder.writes);
  const assignments = writes.length ? [] : written.flatMap(({ slot }) => slot.holes.flatMap(assignmentsBehind));
  const cited = anchorsOf(facts?.anchors, knowledge).flatMap(({ place }) =>
    place ? { ...place, end: place.start } : [],
  );
  return uniqueBy([...writes, ...assignments, ...cited], (place) => `${place.file.path}:${lineNumberOf(place)}`).map(
    locationOf,
  );
}
