import { checkCounters } from './log/counters';
import { checkKeys } from './log/keys';
import { checkLayout } from './log/layout';
import type { LineRule } from './log/lineContext';
import { checkPrefix } from './log/prefix';
import { checkRelations } from './log/relations';
import { checkSequences } from './log/sequences';
import { checkValues } from './log/values';
import { checkCallContracts } from './source/callContracts';
import { checkCutover } from './source/cutover';
import { checkDormantModules } from './source/dormantModules';
import { checkFormatArguments } from './source/formatArguments';
import { checkGatedTelemetry } from './source/gatedTelemetry';
import { checkJoins } from './source/joins';
import { checkMirrorDrift } from './source/mirrorDrift';
import { checkNames } from './source/names';
import { checkResultShapes } from './source/resultShapes';
import { checkSeparators } from './source/separators';
import { checkSlotTypes } from './source/slotTypes';
import type { SourceRule } from './source/sourceContext';
import { checkUndefinedValues } from './source/undefinedValues';
import { checkUnsafeValues } from './source/unsafeValues';
import { checkWireFormat } from './source/wireFormat';

/** Every diagnostic code. Scripts and settings depend on these names. */
export const CODES = {
  'malformed-line': {
    severity: 'error',
    summary: 'A line lacks its version or a field, or has a field without a key.',
  },
  'unknown-family': { severity: 'warning', summary: 'A prefix that is not known.' },
  'unknown-version': { severity: 'warning', summary: 'A version that is not known for its family.' },
  'unknown-key': { severity: 'warning', summary: 'A key that is not known for its kind of line.' },
  'duplicate-key': { severity: 'warning', summary: 'A key stands twice in a line.' },
  'missing-key': { severity: 'warning', summary: 'A required key is absent.' },
  'key-order': { severity: 'warning', summary: 'A key is out of order.' },
  'invalid-value': { severity: 'warning', summary: 'A value has the wrong type or range, or leaks a nil or a null.' },
  'inconsistent-values': { severity: 'warning', summary: 'Fields of one line contradict each other.' },
  'truncated-line': { severity: 'warning', summary: 'The engine cut the line.' },
  'counter-decreased': { severity: 'warning', summary: 'A counter fell within a match.' },
  'sequence-gap': { severity: 'warning', summary: 'A sequence number does not follow the one before.' },
  'script-error': { severity: 'error', summary: 'The engine reported an error in a script.' },
  crash: { severity: 'error', summary: 'The engine crashed.' },
  'format-arguments': {
    severity: 'warning',
    summary: 'A placeholder has no argument, or an argument is never printed.',
  },
  'malformed-emitter': {
    severity: 'warning',
    summary: 'An emitter lacks a separator, `str` or parentheses, or repeats a key.',
  },
  'wire-break': { severity: 'error', summary: 'A stable format has changed in a way that breaks its parsers.' },
  'slot-type': { severity: 'warning', summary: 'A positional field differs in kind from its siblings.' },
  'unsafe-value': { severity: 'warning', summary: 'A value can contain the delimiter.' },
  'undefined-value': { severity: 'warning', summary: 'A local or macro that feeds a line is not defined there.' },
  'gated-telemetry': { severity: 'warning', summary: 'Telemetry goes through a wrapper that is compiled off.' },
  'mirror-drift': { severity: 'warning', summary: 'An emitter differs between a mission and its mirror.' },
  cutover: { severity: 'hint', summary: "What the family's verdict asks of an emitter." },
  'unmatched-consumer': {
    severity: 'warning',
    summary: 'A parser reads what nothing emits, or cannot read what is emitted.',
  },
  'antistack-call': { severity: 'warning', summary: 'A wrong procedure name or extension code.' },
  'antistack-result': { severity: 'warning', summary: 'A result is used in the wrong shape.' },
  'neuro-dormant': { severity: 'information', summary: 'A call into a dormant module.' },
  'invalid-project-file': { severity: 'error', summary: '`.rpt-lens.json` cannot be read, and is not applied.' },
  'limit-exceeded': { severity: 'warning', summary: 'A line or a file is past a limit, and was not read.' },
} as const;

export type Code = keyof typeof CODES;

/** Run on each telemetry line, in this order, until one says that the line is beyond checking. */
export const LINE_RULES: readonly LineRule[] = [
  checkPrefix,
  checkLayout,
  checkKeys,
  checkValues,
  checkRelations,
  checkCounters,
  checkSequences,
];

/** Run on each SQF file. */
export const SOURCE_RULES: readonly SourceRule[] = [
  checkFormatArguments,
  checkJoins,
  checkSeparators,
  checkNames,
  checkWireFormat,
  checkSlotTypes,
  checkUnsafeValues,
  checkUndefinedValues,
  checkGatedTelemetry,
  checkMirrorDrift,
  checkCutover,
  checkCallContracts,
  checkResultShapes,
  checkDormantModules,
];
