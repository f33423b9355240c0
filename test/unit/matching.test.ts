import { readFileSync } from 'node:fs';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { encodeField } from '../../src-main/engine/matching/records';
import { jaroWinkler, likeness, oneEdit } from '../../src-main/engine/matching/similarity';
import { editDistance } from '../../src-main/engine/problems/edit-distance';
import { writeOrders } from '../bench/orders.mjs';
import { runs, useAssay } from '../support/assay';
import { duplicated, pairwiseF1 } from '../support/duplicated.mjs';
import { seeded } from '../support/seeded.mjs';

const { call, ended, finish, load, page, path } = useAssay();

async function search(csv, columns?) {
  const dataset = await load(csv);
  const datasetId = dataset.id;
  await finish(call('matching.find', { datasetId, columns }));
  const found = await call('matching.get', { datasetId });
  const request = { datasetId, matchingId: found.id };
  const groups = await call('matching.rows', request);
  return { dataset, found, request, groups, rows: groups.map(({ rows }) => rows) };
}

/** Some rows, and after them 200 people who have no duplicates. */
function amongPeople(...lines) {
  const [header, ...rest] = duplicated('people', { count: 200, share: 0 }).csv.split('\n');
  return [header, ...lines.map((line, row) => `${201 + row},${line}`), ...rest].join('\n');
}
const twoPeople = amongPeople(
  'Zoë,Okafor,1970-03-04,F,,Leeds,YK,01111',
  'ZOE,Okafor ,1970-03-04,F,4 Mill Lane,Leeds,YK,01111',
  'Okafor,Zoe,1970-03-04,F,4 Mill Lane,Leeds,YK,01111',
  'Piet,Smuts,1955-11-20,M,9 High Row,Bath,SM,02222',
  'Piet,Smust,1955-11-20,M,9 High Row,Bath,SM,02222',
);

test.each([
  ['MARTHA', 'MARHTA', 0.961],
  ['DWAYNE', 'DUANE', 0.84],
  ['DIXON', 'DICKSONX', 0.813],
])('Jaro-Winkler of %s and %s is the published %f', (a, b, score) => {
  const letters = Uint16Array.from(a + b, (letter) => letter.charCodeAt(0));
  expect(jaroWinkler(letters, 0, a.length, a.length, b.length)).toBeCloseTo(score, 3);
});

test('one character apart means an edit distance of 1', async () => {
  const text = fc.stringMatching(/^[ab]{3,5}$/);
  const holds = (a, b) => {
    fc.pre(a !== b);
    const both = Float64Array.of(0, 1);
    const dictionary = encodeField(new Int32Array(2), 0, both, both, [`${a}\n${b}`]);
    expect(likeness(dictionary, 0, 1) === oneEdit).toBe(editDistance(a, b, 1) === 1);
  };
  await fc.assert(fc.property(text, text, holds), runs(500));
});

test.each([
  ['people', { count: 400, share: 0.8, noise: 0.3 }],
  ['contacts', { count: 500 }],
  ['firms', { count: 800, share: 0.03 }],
])('it finds the duplicates among %s', async (kind, options) => {
  const { csv, entities } = duplicated(kind, options);
  const { found, rows } = await search(csv);
  expect(pairwiseF1(rows, entities)).toBeGreaterThan(0.95);
  expect(found.leftOut).toEqual([{ column: 0, reason: 'identifier' }]);
});

test('a table gives the same groups and weights each time', async () => {
  const { csv } = duplicated('contacts', { count: 150, noise: 0.4 });
  const [first, second] = [await search(csv), await search(csv)];
  expect(first.groups.length).toBeGreaterThan(10);
  expect([second.groups, second.found.columns]).toEqual([first.groups, first.found.columns]);
});

test('neighbours are not duplicates, since city, state and ZIP code count once', async () => {
  const { found } = await search(duplicated('people', { count: 800, share: 0 }).csv);
  expect(found.countGroups).toBe(0);
  const dependsOn = (column) => found.columns.find((each) => each.column === column).dependsOn;
  expect([dependsOn(1), dependsOn(6), dependsOn(7)]).toEqual([[], [8], [6, 8]]);
});

test('the orders of one customer are not duplicates', async () => {
  const file = path('orders.csv');
  writeOrders(file, { rows: 800 });
  const { dataset, found } = await search(readFileSync(file));
  expect(found.countSurplus).toBe(dataset.profile.countDuplicateRows);
});

test('one maker’s products are not duplicates, but a copy of one is', async () => {
  const { below, pick } = seeded(3);
  const word = () => Array.from({ length: 7 }, () => pick([...'abcdefghiklmnoprstuw'])).join('');
  const lines = Array.from({ length: 80 }, () => `${word()},${word()}`).flatMap((maker) =>
    Array.from({ length: 3 }, () => [word(), `${word().slice(0, 1)}-kind,${below(60)},${maker}`]).flatMap(
      ([name, rest]) =>
        below(4) === 0
          ? [`${name},small,${rest}`, `${name},large,${rest}`]
          : [`${name},small,${rest}`, `${below(3) === 0 ? word() : `${name} ${2000 + below(20)}`},small,${rest}`],
    ),
  );
  const csv = ['name,size,kind,strength,maker,town', lines[0], ...lines].join('\n');
  expect((await search(csv)).rows).toEqual([[1, 2]]);
});

test('a row that resembles two people does not join them', async () => {
  const [ann, bob] = ['Ann,Quill,1961-01-09,F,7 Fen Way,Ely,CB,03333', 'Bob,Marsh,1983-07-22,M,2 Oak End,Rye,SX,04444'];
  const { rows } = await search(
    amongPeople(ann, ann, ann, bob, bob, bob, 'Ann,Quill,1961-01-09,,2 Oak End,Rye,SX,04444'),
  );
  expect(rows.map((group) => group.filter((row) => row !== 7))).toEqual([
    [1, 2, 3],
    [4, 5, 6],
  ]);
});

test('rows that are equal in the chosen columns match, unless those are empty', async () => {
  const { rows } = await search('id,town\n1,Rye\n2,\n3,RYE\n4,\n5,Bath\n', [1]);
  expect(rows).toEqual([[1, 3]]);
});

test.each([['a,b\n'], ['a,b\nx,1\n'], ['id\n1\n2\n3\n'], ['a,b\n!,1\n?!,5\n']])('%j has no groups', async (csv) => {
  expect((await search(csv)).found.countGroups).toBe(0);
});

test('groups come with their cells and the fullest row, and removing follows the choices', async () => {
  const { dataset, request } = await search(twoPeople);
  const groups = await call('matching.groups', request);
  expect(groups).toMatchObject([
    { id: 1, size: 3, survivor: 2 },
    { id: 4, size: 2, survivor: 4 },
  ]);
  expect(groups[0].rows.map(({ cells }) => cells[1])).toEqual(['Zoë', 'ZOE', 'Okafor']);
  expect(await call('matching.groups', { ...request, order: 'largest', offset: 1 })).toEqual([groups[1]]);

  const left = async (choices) => {
    const { stepIds } = (await finish(call('matching.remove', { ...request, ...choices }))).result;
    const ids = (await page(dataset)).rows.map(({ cells }) => cells[0] - 200);
    await expect(call('matching.groups', request)).rejects.toMatchObject({ code: 'conflict' });
    await finish(call('steps.remove', { datasetId: dataset.id, stepIds }));
    expect(ids.filter((id) => id <= 0)).toHaveLength(200);
    return ids.filter((id) => id > 0);
  };
  expect(await left({})).toEqual([2, 4]);
  expect(await left({ survivors: [1], rejectedGroups: [4] })).toEqual([1, 4, 5]);
  expect(await left({ rejectedRows: [2], survivors: [5] })).toEqual([2, 3, 5]);

  for (const choices of [{ survivors: [1, 2] }, { rejectedRows: [9] }, { rejectedGroups: [2] }])
    expect((await ended(call('matching.remove', { ...request, ...choices }))).error.code).toBe('invalid_input');
});

test('a reviewed duplicate is removed from the next delivery, but not another row that has its key', async () => {
  const { dataset, request } = await search(twoPeople);
  await finish(call('matching.remove', request));
  const countAfter = async (csv) => (await load(csv, { datasetId: dataset.id })).version.countRows;
  expect(await countAfter(twoPeople)).toBe(202);
  expect(await countAfter(twoPeople.replace('Zoë', 'Ingrid'))).toBe(203);
});

test('a cancelled search stores nothing', async () => {
  const { id: datasetId } = await load(duplicated('people', { count: 3000 }).csv);
  const job = await call('matching.find', { datasetId });
  await expect
    .poll(async () => (await call('jobs.list')).find(({ id }) => id === job.id).progress, {
      interval: 5,
      timeout: 20_000,
    })
    .toBeGreaterThan(0.4);
  await call('jobs.cancel', { jobId: job.id });
  expect((await ended(job)).status).toBe('cancelled');
  expect(await call('matching.get', { datasetId })).toBeNull();
});
