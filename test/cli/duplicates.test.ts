import { expect, test } from 'vitest';
import { assay } from '../support/cli';

const duplicates = (...args) =>
  assay(['duplicates', '-', ...args], { input: 'id,"town, state"\n1,Rye\n2,Rye\n1,Rye\n3,Ely\n' });
const rowsOf = (result) => result.json().groups.map(({ rows }) => rows);

test('it finds whole rows, or compares the columns that are named', () => {
  expect(rowsOf(duplicates('--json'))).toEqual([[1, 3]]);
  expect(rowsOf(duplicates('--json', '--columns', 'town, state'))).toEqual([[1, 2, 3]]);
  expect(duplicates('--columns', 'ID')).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/^1 group, 2 rows involved, 1 surplus/),
  });
});

test('an unknown column ends it with status 2', () => {
  expect(duplicates('--columns', 'id,nope')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('no column named "nope"'),
  });
});

test('JSON has every group, past one page of them', () => {
  const ids = Array.from({ length: 6000 }, (_, index) => index + 1);
  const result = assay(['duplicates', '-', '--json'], { input: `id\n${[...ids, ...ids].join('\n')}\n` });
  expect(rowsOf(result)).toEqual(ids.map((id) => [id, id + 6000]));
});
