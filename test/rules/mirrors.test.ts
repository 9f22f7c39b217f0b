import { expect, test } from 'vitest';
import { faultsOf, missionIn, projectOf } from '../support/project';

const [SOURCE, MIRROR, COPY] = ['Missions/drill.utes', 'Missions_Vanilla/drill.takistan', 'Old/aged.utes'];
const A = 'diag_log ("T|v1|UP|a=" + str time);';
const FAULT = 'diag_log format ["broken %1"];';

test.each([
  ['equal files', A, MIRROR, A, []],
  ['another layout and a comment', A, MIRROR, `// note\r\n${A.replace(' + ', '\r\n+')}`, []],
  ['a mirror that lags', A.replace('|a=', '|b=1|a='), MIRROR, A, [`${SOURCE} mirror-drift`]],
  ['an emitter that the mirror lacks', A, MIRROR, '', [`${SOURCE} mirror-drift`]],
  ['an emitter that only the mirror has', '', MIRROR, A, [`${MIRROR} mirror-drift`]],
  ['a copy that has aged', A.replace('|a=', '|b=1|a='), COPY, A, []],
  ['a fault in both', FAULT, MIRROR, FAULT, [`${SOURCE} format-arguments`]],
  ['a fault in both, on other lines', FAULT, COPY, `a = 1;\n${FAULT}`, [`${SOURCE} format-arguments`]],
  ['a fault of the copy alone', A, COPY, FAULT, [`${COPY} format-arguments`]],
])('%s', async (_, source, folder, other, expected) => {
  const project = await projectOf({
    ...missionIn(SOURCE, { 'a.sqf': source }),
    ...missionIn(folder, { 'a.sqf': other }),
  });
  expect(faultsOf(project).map(({ path, code }) => `${path.replace('/a.sqf', '')} ${code}`)).toEqual(expected);
});
