import type { DocumentLink } from 'vscode-languageserver-types';
import type { Place } from '../../sqf/sourceFile';
import type { Pace } from '../../text/pace';
import { rangeOnLine } from '../../text/span';
import type { OpenLog } from '../../workspace/openLog';
import { urlOfPlace } from '../locations';
import { errorPlaceAt } from './definition';
import { forEachOccurrence } from './occurrences';

/** F12 still works on the blocks after these. */
const MOST_LINKS = 5_000;

/** Each `File …, line N`, to where that code is now. */
export async function logLinks(log: OpenLog, pace: Pace): Promise<DocumentLink[]> {
  const links: DocumentLink[] = [];
  const places = new Map<string, Place | undefined>();
  await forEachOccurrence(log, ', line ', pace, (line) => {
    const { kind, text, content } = log.lineAt(line);
    const mention = text.slice(content.start, content.end);
    if (kind !== 'error' || !mention.startsWith('File ')) return 'line';
    // One line of source can have several errors, each at its own column. The line above says which this is.
    const above = log.lineAt(Math.max(0, line - 1));
    const error = `${above.text.slice(above.content.start)}\n${mention}`;
    if (!places.has(error)) places.set(error, errorPlaceAt(log, line));
    const place = places.get(error);
    if (!place) return 'line';
    links.push({ range: rangeOnLine(line, content), target: urlOfPlace(place), tooltip: 'Go to the source' });
    return links.length < MOST_LINKS ? 'line' : 'stop';
  });
  return links;
}
