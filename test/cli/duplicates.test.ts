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

test('--fuzzy groups rows that differ by a slip, and marks the one to keep', () => {
  const input = `id,name,street,town,phone
1,Ann Quill,7 Fen Way,Ely,
2,Bob Marsh,2 Oak End,Rye,555 0171
3,Ann Quil,7 Fen Way,ELY,555 9284
4,Cy Dunne,14 Hill Top,Bath,555 3306
5,Di Patel,90 Long Row,York,555 7745
6,Ed Novak,3 The Green,Hull,555 6018
7,Flo Reyes,61 Quay Side,Deal,555 2490
8,Gus Lind,8 Park View,Ware,555 8853
9,Hal Ito,25 Dock Road,Looe,555 4127
10,Ivy Cole,5 Mill Lane,Diss,555 1562
`;
  const fuzzy = (...args) => assay(['duplicates', '-', '--fuzzy', ...args], { input });
  expect(fuzzy('--json').json()).toMatchObject({
    columns: ['name', 'street', 'town', 'phone'],
    groups: [{ rows: [1, 3], survivor: 3 }],
  });
  expect(fuzzy('--columns', 'street,town').stdout).toMatch(/3 +100% +keep +7 Fen Way +ELY/);
});
