import { expect, test } from 'vitest';
import { DRAFT, INIT, lines, LOG, MISSION, RAID_START, RAIDS, sample, SCALE } from './fixtures';
import { start } from './memoryServer';

const linesOf = (places: string[]): string[] => places.map((place) => place.split(' ')[0]!).sort();

test('a field in a log lists the writers of its variable', async () => {
  const client = await start();
  client.open(LOG, lines(sample(5)));
  expect(linesOf(await client.places('implementation', client.at(LOG, 'di‸sp=')))).toEqual([`${RAIDS}:2`, `${INIT}:2`]);
});

test('so does its key in the source', async () => {
  const client = await start();
  const places = await client.places('implementation', client.at(SCALE, 'di‸sp='));
  expect(linesOf(places)).toEqual([`${RAIDS}:2`, `${INIT}:2`]);
});

test('it serves a field that nothing documents, and a variable that is set by name', async () => {
  const client = await start({ ...MISSION, [DRAFT]: 'missionNamespace setVariable ["TEST_squad", []];' });
  client.open(LOG, lines(RAID_START));
  expect(linesOf(await client.places('implementation', client.at(LOG, 'si‸ze')))).toEqual([`${DRAFT}:1`]);
});

test('a local leads to its assignment', async () => {
  const client = await start();
  client.open(LOG, lines(RAID_START));
  expect(linesOf(await client.places('implementation', client.at(LOG, 'to‸wn')))).toEqual([`${RAIDS}:1`]);
});

test('a prefix has none', async () => {
  const client = await start();
  expect(await client.places('implementation', client.open(LOG, lines('"RA‸ID|v1|START|town=A|size=4"')))).toEqual([]);
});
