import { expect, test } from 'vitest';
import type { FoldingRange } from 'vscode-languageserver-types';
import { BANNER, BOOT, ERROR_BLOCK, lines, LOG, NOISE, RAID_START } from './fixtures';
import { start } from './memoryServer';

const TEXT = lines(...BANNER, BOOT, ...ERROR_BLOCK, ...ERROR_BLOCK, NOISE, NOISE, NOISE, RAID_START, NOISE, RAID_START);

async function foldsOf(rangeLimit?: number): Promise<string[]> {
  const client = await start({}, { capabilities: { textDocument: { foldingRange: { rangeLimit } } } });
  client.open(LOG, TEXT);
  const ranges = await client.about<FoldingRange[]>('foldingRange', LOG);
  return ranges.map(({ startLine, endLine, kind = 'block' }) => `${startLine + 1}-${endLine + 1} ${kind}`);
}

test('runs, matches, each error block and runs of noise fold', async () => {
  expect(await foldsOf()).toEqual(['1-19 region', '5-19 region', '6-9 block', '10-13 block', '14-16 comment']);
});

test("under the client's limit, runs and matches come first", async () => {
  expect(await foldsOf(2)).toEqual(['1-19 region', '5-19 region']);
});
