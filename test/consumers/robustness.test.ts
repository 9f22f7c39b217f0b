import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { familiesReadBy, judgeConsumer } from '../../server/src/consumers/judge';
import { consumersOf, emittedBy } from './helpers';

const { raw } = String;

const EMITTED = emittedBy(`
  diag_log ("FOO|v1|${'a'.repeat(200)}|" + name _unit + "|n=" + str (count _units));
  diag_log ("BAR|v2|TICK|" + (_this select 0));
`);
const PATHS = ['a.py', 'a.ps1', 'a.js'];

function readAll(path: string, source: string): void {
  for (const consumer of consumersOf(path, source)) {
    familiesReadBy(consumer, EMITTED);
    for (const { start, end } of [consumer, judgeConsumer(consumer, EMITTED) ?? consumer]) {
      expect(0 <= start && start < end && end <= source.length).toBe(true);
    }
  }
}

function textOf(pieces: string): fc.Arbitrary<string> {
  const piece = fc.constantFrom(...pieces.split(' '), ' ', '\n', '\r\n', 'é');
  return fc.array(piece, { maxLength: 40, size: 'max' }).map((parts) => parts.join(''));
}

const PATTERN_PIECES = raw`FOO BAR\|v2 \|TICK \| | v1 n= m= ( ) (?: (?<= (?P<a> (?x) [ [^ ] - * + ? {2} {0,99} { . \d \1 \n \ $ %s`;
const CODE_PIECES = '" \' """ r" f" ` ${ $( $a } @" @\' "@ \'@ / /* */ // # <# #> = in -match -like re.compile(';

describe('any text', () => {
  it('is read as a tool', () => {
    const sources = textOf(`${PATTERN_PIECES} ${CODE_PIECES} FOO\\|v1\\|`);
    fc.assert(fc.property(fc.constantFrom(...PATHS), sources, readAll), { seed: 1, numRuns: 2_000 });
  });

  it('is read as a pattern', () => {
    const sources = fc
      .tuple(fc.constantFrom('', raw`FOO\|v1\|`), textOf(PATTERN_PIECES))
      .map(([head, rest]) => `$_ -match '${head}${rest}'`);
    fc.assert(fc.property(fc.constant('a.ps1'), sources, readAll), { seed: 1, numRuns: 2_000 });
  });
});

describe('takes little time', () => {
  const pattern = (tail: string): string => raw`re.compile(r"FOO\|v1\|${tail}")`;

  it('and still judges a pattern that would backtrack for ever', () => {
    const [consumer] = consumersOf('a.py', pattern('(a+)+(a|aa)*b'));
    expect(judgeConsumer(consumer!, EMITTED)).toBeDefined();
  });

  it.each([
    ['nested counts', pattern(`${'('.repeat(20)}a${'){30}'.repeat(20)}b`)],
    ['nested empty counts', pattern(`${'('.repeat(20)}${'){30}'.repeat(20)}b`)],
    ['deep groups', pattern('('.repeat(3_000))],
    ['many wildcards', pattern(`${'.*a?'.repeat(900)}\\|x=`)],
    ['many patterns on one line', pattern('a').repeat(20_000)],
    ['deep interpolation', `FOO|v1 ${'`${"$('.repeat(50_000)}`],
    ['a long join', `x = ${'"FOO|v1" + '.repeat(50_000)}`],
    ['open brackets', `FOO|v1 = /${'['.repeat(200_000)}`],
  ])('with %s', (_name, source) => {
    const started = performance.now();
    for (const path of PATHS) readAll(path, source);
    expect(performance.now() - started).toBeLessThan(10_000);
  });
});
