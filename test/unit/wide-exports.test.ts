import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { useAssay } from '../support/assay';

const { load, call, finish, path, read } = useAssay();

const columns = Array.from({ length: 301 }, (_, column) => `c${column}`);
const rows = Array.from({ length: 4000 }, (_, row) =>
  columns.map((_, column) => (column === 0 ? String(row) : ['a&b', '', 'x'][(row + column) % 3])),
);
const csv = `${[columns, ...rows].map((row) => row.join()).join('\n')}\n`;

test('a table that is written in several slices keeps every row, in the order asked for', async () => {
  const datasetId = (await load(csv)).id;
  const exported = async (format, query = {}) => {
    const target = path(`out.${format}`);
    await finish(call('exports.table', { datasetId, query, options: { format }, path: target }));
    return readFileSync(target);
  };
  expect(String(await exported('csv')) === csv).toBe(true);
  const back = await read(await exported('xlsx', { sort: { column: 0, descending: true } }), { name: 'back.xlsx' });
  expect(back.rows.map(String)).toEqual(rows.toReversed().map(String));
}, 120_000);
