import { expect, test } from 'vitest';
import { candidateKeysOf, columnsOf, rowKeyOf } from '../../src-main/engine/facts/columns';
import { asCsv, useAssay } from '../support/assay';

const { read } = useAssay();

/** The profile of 60 rows, given a function of the row for each column. */
async function profileOf(columns: Record<string, (row: number) => unknown>) {
  const rows = Array.from({ length: 60 }, (_, row) => Object.values(columns).map((cell) => cell(row)));
  return (await read(asCsv([Object.keys(columns), ...rows]))).profile;
}
const counter = (row) => row + 1;
const article = (row) => `P-${1000 + 7 * row}`;

test('each column has a role', async () => {
  const profile = await profileOf({
    order_id: (row) => 5000 + row,
    customer_id: (row) => 1 + (row % 9),
    total: (row) => `${(row * 37) % 100}.25`,
    placed: (row) => `2024-03-${10 + (row % 19)}`,
    status: (row) => ['paid', 'held'][row % 2],
    last_name: (row) => ['Okoye', 'Lindqvist', 'Moreau'][row % 3],
    remark: (row) => `Parcel ${row} was left at the door.`,
  });
  const roles = columnsOf(profile).map(({ role }) => role);
  expect(roles).toEqual(['key', 'code', 'amount', 'time', 'category', 'name', 'text']);
});

test('a running number is not the key, though an id that counts from 1 is', async () => {
  const priced = await profileOf({ Pos: counter, Article: article });
  expect(rowKeyOf(priced)?.name).toBe('Article');
  expect(candidateKeysOf(priced).map(({ name }) => name)).toEqual(['Article', 'Pos']);
  expect(rowKeyOf(await profileOf({ line_no: counter, size: (row) => row % 4 }))).toBeUndefined();
  expect(rowKeyOf(await profileOf({ id: counter, Article: article }))?.name).toBe('id');
});

test('a key that repeats once is still the key, and cannot name rows', async () => {
  const profile = await profileOf({ sku: (row) => article(Math.max(1, row)), size: (row) => row % 4 });
  expect(columnsOf(profile)[0].role).toBe('key');
  expect(rowKeyOf(profile)).toBeUndefined();
});

test('amounts that all differ are no key', async () => {
  expect(rowKeyOf(await profileOf({ salary: (row) => 30_000 + 317 * row, size: (row) => row % 4 }))).toBeUndefined();
});
