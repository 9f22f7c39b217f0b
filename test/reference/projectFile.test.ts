import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { parseProjectFile } from '../../server/src/reference/projectFile';
import { builtInReference } from '../../server/src/reference/reference';
import { BASE, checkLog, logOf } from '../support/log';
import { briefs, faultsIn, inFolder, missionOf, projectFile } from '../support/project';

// Never edit that file: it stands for the files that teams have already written.
const FORMAT_1 = { '.rpt-lens.json': readFileSync(new URL('format-1.json', import.meta.url)) };

describe('a file of format 1', () => {
  test.each([
    ['diag_log "TIDE|v1|1|low=1|high=2"', []],
    ['diag_log "TIDE|v1|1|ebb=1|high=2"', ['error wire-break «ebb»']],
    ['[] spawn FERRY_Start', ['information neuro-dormant «FERRY_Start»']],
    ['["FARE"] call FERRY_Ask', ['warning antistack-call «"FARE"»']],
    ['_n = ["SEATS"] call FERRY_Ask; _n select 0', ['warning antistack-result «_n»']],
    ['"FerryLink" callExtension "2,a"', ['warning antistack-call «"2,a"»']],
  ])('governs %s', async (sqf, expected) => {
    expect(briefs(await faultsIn(sqf, FORMAT_1))).toEqual(expected);
  });

  test.each([
    ['TIDE|v1|1|low=-1', []],
    ['TIDE|v1|1|low=1|high=21', ['warning invalid-value «21»']],
    ['TIDE|v1|1|low=3|high=2', ['warning inconsistent-values «low=3»']],
  ])('governs %s', async (line, expected) => {
    expect(briefs(await checkLog(logOf(line), await missionOf('', FORMAT_1)))).toEqual(expected);
  });
});

test('one property is overridden and one key added, and the rest stays', async () => {
  const keys = { fps: { max: 40 }, novel: { type: 'boolean' } };
  const project = await missionOf('', projectFile({ families: { WASPSCALE: { records: { sample: { keys } } } } }));
  const findings = await checkLog(logOf(`${BASE}|telW=3|novel=7`), project);
  expect(briefs(findings)).toEqual(['46', '3', '7'].map((value) => `warning invalid-value «${value}»`));
});

test('an inner file overrides an outer, for its own folder', async () => {
  const sqf = 'diag_log format ["%1"]';
  const level = (severity: string) => projectFile({ severity: { 'format-arguments': severity } });
  const findings = await faultsIn(sqf, { ...level('off'), ...inFolder('in', { ...level('error'), 'a.sqf': sqf }) });
  expect(findings).toMatchObject([{ path: 'in/a.sqf', severity: 'error' }]);
});

test.each([
  ['{ "families": ', '', 'not valid JSON'],
  ['{ "famlies": {} }', '"famlies"', 'famlies'],
  ['{ "cutover": { "step": "four" } }', '"four"', 'cutover.step'],
  ['{ "formatVersion": 2, "novel": 1 }', '2', 'Update RPT Lens'],
  ['[]', '[', 'expected object'],
])('%s is reported, and the built-in reference stays', async (text, marked, words) => {
  expect(await faultsIn('diag_log "HCSDIE|v1"', { '.rpt-lens.json': text })).toMatchObject([
    { brief: `error invalid-project-file «${marked}»`, message: expect.stringContaining(words) },
    { brief: 'warning unknown-family «HCSDIE»' },
  ]);
});

test.each(['', '// note\n{ "exclude": ["a",], }', '{ "families": { "constructor": {}, "__proto__": {} } }'])(
  '%j opens',
  async (text) => {
    expect(await faultsIn('diag_log "T|v1"', { '.rpt-lens.json': text })).toEqual([]);
  },
);

describe('the built-in data', () => {
  function listsNamed(name: string, value: unknown): string[] {
    if (typeof value !== 'object' || value === null) return [];
    return Object.entries(value).flatMap(([key, inner]) =>
      key === name && Array.isArray(inner) ? (inner as string[]) : listsNamed(name, inner),
    );
  }

  test('passes the schema', () => {
    expect(parseProjectFile(JSON.stringify(builtInReference)).problems).toEqual([]);
  });

  test('names only anchors that exist', () => {
    const used = listsNamed('anchors', builtInReference);
    expect(used).not.toEqual([]);
    expect(used.filter((id) => !builtInReference.anchors![id])).toEqual([]);
  });

  test.each(Object.entries(builtInReference.modules!))('names only routes that %s has', (_, module) => {
    const used = [...listsNamed('routes', module), module.dormant?.route ?? []].flat();
    expect(used.filter((id) => !module.routes?.[id])).toEqual([]);
  });
});
