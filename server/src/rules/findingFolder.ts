import { rangeOnLine, type Range } from '../text/span';
import { detach } from '../text/strings';
import type { Finding, Related } from './finding';
import type { LineClaim } from './log/lineContext';
import { toFinding, type SeverityOverrides } from './severity';

interface Fold {
  readonly claim: LineClaim;
  readonly range: Range;
  readonly repeats: Related[];
  count: number;
  /** It also counts faults that differ from its own. */
  isMixed: boolean;
}

/** One field can be wrong in a new way on every line. Past this many ways, the rest join the last. */
const MOST_WAYS = 8;
const MOST_SUBJECTS = 5_000;
const LISTED_REPEATS = 3;

/** Folds the repeats of a fault into a count on its first occurrence. Messages that differ only in numbers are one fault. */
export class FindingFolder {
  private readonly bySubject = new Map<string, Map<string, Fold>>();

  /** True for a fault that is new. */
  add(line: number, claim: LineClaim): boolean {
    const own = `${claim.code}\n${claim.subject ?? ''}`;
    const subject = this.bySubject.size < MOST_SUBJECTS || this.bySubject.has(own) ? own : claim.code;
    let ways = this.bySubject.get(subject);
    if (!ways) this.bySubject.set(detach(subject), (ways = new Map<string, Fold>()));
    const way = claim.message.replace(/\d[\d,]*/g, '0');
    const fold = ways.get(way) ?? (ways.size < MOST_WAYS ? undefined : [...ways.values()].at(-1));
    if (fold && !ways.has(way)) fold.isMixed = true;
    const range = rangeOnLine(line, claim.span);
    if (!fold) {
      // A clone holds no slice of the log's text.
      const { code, severity, message, related, restsOnSource } = claim;
      const kept = structuredClone({
        code,
        severity,
        message,
        related,
        restsOnSource,
        span: { start: claim.span.start, end: claim.span.end },
      });
      ways.set(detach(way), { claim: kept, range, repeats: [], count: 1, isMixed: false });
    } else if (fold.count++ <= LISTED_REPEATS) {
      fold.repeats.push({ range, message: 'Again here.' });
    }
    return !fold;
  }

  findings(overrides: SeverityOverrides | undefined, isOtherBuild: boolean): Finding[] {
    const folds = [...this.bySubject.values()].flatMap((ways) => [...ways.values()]);
    return folds.flatMap(({ claim, range, repeats, count, isMixed }) => {
      const isDoubtful = isOtherBuild && claim.restsOnSource;
      const remarks = [
        isMixed && 'The count includes other faults of this kind.',
        isDoubtful && 'The log seems to be from another build than this source.',
      ];
      const message = [claim.message, ...remarks].filter(Boolean).join(' ');
      const related = [...(claim.related ?? []), ...repeats];
      const severity = isDoubtful ? 'information' : claim.severity;
      return toFinding({ code: claim.code, message, severity, related }, range, overrides, { count });
    });
  }
}
