import { expect, test } from 'vitest';
import type { InlayHint } from 'vscode-languageserver-types';
import { BOOT, lines, LOG, NOISE, sample } from './fixtures';
import { start } from './memoryServer';
import type { TestClient } from './testClient';

const TEXT = lines(BOOT, sample(0, { disp: 2, arrv: 1 }), NOISE, sample(5, { disp: 10, arrv: 3 }));

/** Each hint as `line field label`. */
async function hintsOf(client: TestClient, range = client.wholeRange(LOG)): Promise<string[]> {
  return (await client.about<InlayHint[]>('inlayHint', LOG, { range })).map(({ position, label }) => {
    const before = client.textIn(LOG, { start: { ...position, character: 0 }, end: position });
    return `${position.line + 1} ${before.split('|').at(-1)!} ${label as string}`;
  });
}

test('counters show their growth, and arrivals their conversion', async () => {
  const client = await start();
  client.open(LOG, TEXT);
  expect(await hintsOf(client)).toEqual(['4 disp=10 +8', '4 arrv=3 +2, 25% arrival conversion']);
});

test('the previous sample may lie outside the range, but not outside the match', async () => {
  const client = await start();
  client.open(LOG, TEXT + lines(BOOT, sample(0, { disp: 50 })));
  const hints = await hintsOf(client, { ...client.wholeRange(LOG), start: { line: 3, character: 0 } });
  expect(hints.map((hint) => hint[0])).toEqual(['4', '4']);
});

test('no conversion is given when nothing was dispatched', async () => {
  const client = await start();
  client.open(LOG, lines(BOOT, sample(0), sample(5, { arrv: 1 })));
  expect(await hintsOf(client)).toContain('3 arrv=1 +1');
});

test('the setting turns them off and on, and a wrong value means on', async () => {
  const client = await start();
  client.open(LOG, TEXT);
  client.configure({ inlayHints: { enabled: false } });
  expect(await hintsOf(client)).toEqual([]);
  client.configure({ inlayHints: { enabled: 'no' } });
  expect(await hintsOf(client)).toHaveLength(2);
});
