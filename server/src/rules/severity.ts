import type { SeverityLevel } from '../reference/schema';
import { own } from '../text/collections';
import type { Range } from '../text/span';
import { isAtLeast, type Claim, type Finding } from './finding';
import { CODES } from './table';

export type SeverityOverrides = Readonly<Record<string, SeverityLevel | undefined>>;

/** Gives a claim its severity; none when its code is off. A rule's own lesser severity is never raised. */
export function toFinding(
  claim: Claim,
  range: Range,
  overrides: SeverityOverrides | undefined,
  { count = 1, statementLine }: Partial<Pick<Finding, 'count' | 'statementLine'>> = {},
): Finding[] {
  const standard = CODES[claim.code].severity;
  const chosen = own(overrides, claim.code) ?? standard;
  if (chosen === 'off') return [];
  const isLowered = claim.severity !== undefined && isAtLeast(standard, claim.severity);
  const severity = isLowered && isAtLeast(claim.severity, chosen) ? chosen : (claim.severity ?? chosen);
  const { code, message, related, fixes } = claim;
  return [{ code, message, related, fixes, severity, range, count, statementLine }];
}

export function byPosition({ range: a }: Finding, { range: b }: Finding): number {
  return a.start.line - b.start.line || a.start.character - b.start.character;
}
