import { expect, test } from 'vitest';
import { useAssay } from '../support/assay';

const { read } = useAssay();
const readJson = (bytes, settings?) => read(bytes, { name: 'table.json', settings });
const table = {
  columns: ['town', 'size'],
  rows: [
    ['Bergen', '29'],
    ['Tromsø', '7'],
  ],
};
const [rows, bergen, tromso] = [
  '[["Bergen", 29], ["Tromsø", 7]]',
  '{"town": "Bergen", "size": 29}',
  '{"town": "Tromsø", "size": 7}',
];
const described = '[{"name": "town", "type": "character varying(200)"}, {"name": "size", "type": "double precision"}]';

test.each([
  ['names, rows and a count', `{"columns": ["town", "size"], "rows": ${rows}, "count": 2}`],
  ['described columns that take more room than the rows', `{"columns": ${described}, "data": ${rows}}`],
  ['described columns beside records', `{"fields": ${described}, "hits": [${bergen}, ${tromso}]}`],
  ['names after the rows, further in', `{"reply": {"table": ${rows}, "meta": {"column_names": ["town", "size"]}}}`],
  ['a header row', '[["town", "size"],\n["Bergen", "29"],\n["Tromsø", "7"]]'],
  ['a header row inside an object', '{"range": "A1:B3", "values": [["town", "size"], ["Bergen", 29], ["Tromsø", 7]]}'],
  ['a header line', '["town", "size"]\n["Bergen", 29]\n["Tromsø", 7]'],
  ['pages with nothing between them', `[${bergen}][][${tromso}]`],
  ['a page on each line', `[${bergen}]\n[${tromso}]\n[]\n`],
  ['indented pages', `[\n ${bergen}\n]\n[\n ${tromso}\n]\n`],
  ['a wrapped page on each line', `{"page": 1, "towns": [${bergen}]}\n{"page": 2, "towns": [${tromso}]}\n`],
  ['indented wrapped pages', `{\n"count": 2,\n"data": [${bergen}]\n}{\n"data": [${tromso}]\n}{"data": []}`],
  ['a list of pages', `[[${bergen}], [${tromso}]]`],
])('the table is found in %s', async (_, bytes) => expect(await readJson(bytes)).toMatchObject(table));

test('pages leave no note, and what else follows a list does', async () => {
  expect((await readJson(`[${bergen}] [${tromso}]`)).notes).toEqual({});
  expect((await readJson(`[${bergen}] {"next": [2]}`)).notes).toEqual({ json_wrapper: 1 });
});

test.each(['id', 'total'])('records that have a list beside their %s are not pages', async (key) => {
  const { columns } = await readJson(`{"${key}": 1, "items": [${bergen}]}\n{"${key}": 2, "items": [${tromso}]}\n`);
  expect(columns).toEqual([key, 'items']);
});

test('named columns with no rows are an empty table', async () => {
  expect(await readJson(`{"columns": ${described}, "data": []}`)).toMatchObject({ ...table, rows: [] });
});

test('a first list that looks like data stays data, and the setting overrides either guess', async () => {
  expect(await readJson('[["Bergen", "29"], ["Tromsø", "7"]]')).toMatchObject({
    rows: table.rows,
    report: { headerRows: 0 },
  });
  expect((await readJson('[["town", "size"], ["Bergen", 29]]', { headerRows: 0 })).rows).toHaveLength(2);
  expect((await readJson('[["town", 2024], ["Bergen", 29]]', { headerRows: 1 })).columns).toEqual(['town', '2024']);
});

test('a record that would make too many or too long names is refused', async () => {
  const members = (count) => Array.from({ length: count }, () => '"k":1').join();
  await expect(readJson(`[{${members(50_000)}}]`)).rejects.toThrow(/more than 10,000 columns/);
  await expect(readJson(`[{"${'k'.repeat(2 ** 20)}": {${members(5000)}}}]`)).rejects.toThrow(/64 MB of column names/);
});
