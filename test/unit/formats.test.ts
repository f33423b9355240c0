import { randomBytes } from 'node:crypto';
import { gzipSync, zstdCompressSync } from 'node:zlib';
import { describe, expect, onTestFinished, test } from 'vitest';
import { checkExpansion } from '../../src-main/engine/import/refusals';
import { limits } from '../../src-shared/limits';
import { useAssay } from '../support/assay';
import { parquetOf as writeParquet } from '../support/parquet';
import { number, row, styles, text, workbookOf, zipOf } from '../support/workbook';

const { read, call, path, write } = useAssay();
const refusal = (message) => ({ message: expect.stringMatching(message) });

describe('xlsx', () => {
  const header = row(text('a'), text('b'));

  test.each([
    ['a date', number(45351, styles.date), '2024-02-29'],
    ['a date before the leap day that 1900 lacked', number(59, styles.date), '1900-02-28'],
    ['a time of day on a date', number(45351.520833333336, styles.dateTime), '2024-02-29T12:30:00'],
    ['a time that the format hides', number(45351.5, styles.date), '2024-02-29T12:00:00'],
    ['a time alone', number(0.75, styles.time), '18:00:00'],
    ['a long identifier', number('12345678901234567890'), '12345678901234567890'],
    ['one stored with an exponent', number('4.11111111111111E+15'), '4111111111111110'],
    ['a decimal without its binary noise', number('1.1000000000000001'), '1.1'],
    ['a code padded by its format', number(2108, styles.zip), '02108'],
    ['a percentage', number(0.125, styles.percent), '0.125'],
    ['a boolean', '<c t="b"><v>1</v></c>', 'TRUE'],
    ['an error', '<c t="e"><f>1/0</f><v>#DIV/0!</v></c>', '#DIV/0!'],
    ["a formula's result", '<c><f>1+1</f><v>2</v></c>', '2'],
    ['rich text, without its phonetic guide', '<c t="s"><v>0</v></c>', 'a <b>, "c"\r\nd'],
  ])('%s', async (_, cell, expected) => {
    const strings = ['<r><t>a &lt;b&gt;, </t></r><r><t>"c"_x000D_\nd</t></r><rPh><t>guide</t></rPh>'];
    const { rows } = await read(await workbookOf({ One: header + row(number(1), cell) }, { strings }));
    expect(rows).toEqual([['1', expected]]);
  });

  test('dates may count from 1904', async () => {
    const { rows } = await read(
      await workbookOf({ One: header + row(number(1), number(1, styles.date)) }, { from1904: true }),
    );
    expect(rows).toEqual([['1', '1904-01-02']]);
  });

  test('titles and gaps are found, and reported by their rows in the sheet', async () => {
    const sheet = `${row(text('Two\nlines'))}<row r="3">${text('a')}${text('b')}${text('c')}</row>
      ${row(number(1), text('x\ny'), number(2))}<row r="6"><c r="C6"><v>4</v></c></row>`;
    const { columns, rows, notes } = await read(await workbookOf({ One: sheet }));
    expect({ columns, rows, notes }).toEqual({
      columns: ['a', 'b', 'c'],
      rows: [
        ['1', 'x\ny', '2'],
        ['', '', '4'],
      ],
      notes: { title: [1, 2], empty_row: [5] },
    });
  });

  test('the first visible sheet with a table is read, unless another is chosen', async () => {
    const table = (value) => header + row(number(value), number(0));
    const bytes = await workbookOf(
      { Secret: table(1), Cover: row(text('Read me')), Data: table(2), More: table(3) },
      { hidden: ['Secret'] },
    );
    expect(await read(bytes)).toMatchObject({
      rows: [['2', '0']],
      report: { sheet: 'Data' },
      notes: { other_sheets: 3 },
    });
    expect((await read(bytes, { settings: { sheet: 'More' } })).rows).toEqual([['3', '0']]);
    expect((await call('imports.preview', { file: { path: write(bytes) } })).settings.sheets).toHaveLength(4);
    await expect(read(bytes, { settings: { sheet: 'None' } })).rejects.toMatchObject(refusal(/no sheet "None".*Data/));
  });

  test('empty columns to the left of a table are left out, but not a nameless one that holds something', async () => {
    const sheet = row('<c/>', '<c/>', text('a'), text('b')) + row('<c/>', number(0), number(1), number(2));
    const { columns, rows, notes } = await read(await workbookOf({ One: sheet }));
    expect({ columns, rows, notes }).toEqual({
      columns: ['column_1', 'a', 'b'],
      rows: [['0', '1', '2']],
      notes: { margin: 1 },
    });
  });

  test('a formula with no stored result is reported', async () => {
    expect((await read(await workbookOf({ One: header + row(number(1), '<c><f>A2</f></c>') }))).notes).toEqual({
      uncalculated: 1,
    });
  });

  test('what is not a whole workbook is refused', async () => {
    await expect(read(await zipOf({ 'a.csv': 'a\n1' }))).rejects.toMatchObject(refusal(/zip archive but not/));
    await expect(read((await workbookOf({ One: header })).subarray(0, 300))).rejects.toMatchObject(refusal(/damaged/));
    await expect(read(await workbookOf({ One: '<row><c>' }))).rejects.toMatchObject(refusal(/damaged/));
    await expect(read(await workbookOf({ One: '' }))).rejects.toMatchObject({ code: 'empty_file' });
  });
});

describe('JSON', () => {
  const records = [
    '{"id": 9007199254740993, "at": {"city": "Oslo", "2020": 1.10}}',
    '{"tags": [1, {"a": "]"}], "id": null, "__proto__": true}',
  ];
  const table = {
    columns: ['id', 'at.city', 'at.2020', 'tags', '__proto__'],
    rows: [
      ['9007199254740993', 'Oslo', '1.10', '', ''],
      ['', '', '', '[1, {"a": "]"}]', 'true'],
    ],
  };

  test.each([
    ['a list', 't.json', `[\n${records.join(',\n')}\n]`],
    ['a list on one line, in a file of any name', 'export', `[${records.join()}]`],
    ['a list with a trailing comma and a byte-order mark', 't.json', `\ufeff[${records.join()},]`],
    ['a wrapped list', 't.json', `{"data": [${records.join()}]}`],
    ['lines', 't.jsonl', `${records.join('\r\n')}\r\n`],
    ['lines that end in CR', 't.jsonl', `${records.join('\r')}\r`],
    ['lines under the other name', 't.json', records.join('\n')],
    ['gzipped lines', 't.ndjson.gz', gzipSync(records.join('\n'))],
    [
      'objects one after another',
      't.json',
      records.join('\n').replaceAll('{"id', '{\n"id').replaceAll('{"tags', '{\n"tags'),
    ],
  ])('%s', async (_, name, bytes) => {
    const { columns, rows, notes } = await read(bytes, { name });
    expect({ columns, rows, notes }).toEqual({ ...table, notes: {} });
  });

  test.each([
    ['by column', '{"id": {"0": 9007199254740993, "1": 2}, "s": {"1": null, "0": "a,}"}}'],
    ['as lists', '{\n"id": [9007199254740993, 2],\n"s": ["a,}", null]\n}'],
    ['by row', '{"0": {"id": 9007199254740993, "s": "a,}"}, "1": {"id": 2}}'],
    ['split', '{"columns": ["id", "s"], "index": [0, 1], "data": [[9007199254740993, "a,}"], [2, null]]}'],
    ['after a shorter list', '{"errors": [{"m": 1}], "rows": [{"id": 9007199254740993, "s": "a,}"}, {"id": 2}]}'],
    ['two levels in', '{"reply": {"rows": [{"id": 9007199254740993, "s": "a,}"}, {"id": 2}]}}'],
  ])('a table inside one object: %s', async (_, bytes) => {
    const { columns, rows, notes } = await read(bytes, { name: 't.json' });
    expect({ columns, rows }).toEqual({
      columns: ['id', 's'],
      rows: [
        ['9007199254740993', 'a,}'],
        ['2', ''],
      ],
    });
    expect(Object.keys(notes)).toHaveLength(1);
  });

  test.each([
    [
      '{"ann": {"n": 1}, "bo": {"n": 2}}',
      ['key', 'n'],
      [
        ['ann', '1'],
        ['bo', '2'],
      ],
    ],
    [
      '{"n": {"4": 1, "9": 2}}',
      ['key', 'n'],
      [
        ['4', '1'],
        ['9', '2'],
      ],
    ],
    ['{"columns": ["n"], "index": [9007199254740993], "data": [[1]]}', ['key', 'n'], [['9007199254740993', '1']]],
    ['{"a": [1, 2], "b": [3]}', ['a', 'b'], [['[1, 2]', '[3]']]],
    ['{"a": [1], "a": [2]}', ['a', 'a_2'], [['[1]', '[2]']]],
    [
      '{\n"n": 1, "t": [{}]\n}\n{\n"n": 2, "t": [{}]\n}',
      ['n', 't'],
      [
        ['1', '[{}]'],
        ['2', '[{}]'],
      ],
    ],
    ['[{"n": 1}, null]', ['n'], [['1'], ['']]],
  ])('no key or record is lost: %j', async (bytes, columns, rows) =>
    expect(await read(bytes, { name: 't.json' })).toMatchObject({ columns, rows }),
  );

  test('columns are whole across the pieces of a large object', async () => {
    const n = Array.from({ length: 20_000 }, (_, index) => index);
    const { profile } = await read(JSON.stringify({ n, text: n.map((index) => `"],\\ ${index}`) }), { name: 't.json' });
    expect(profile.variables).toMatchObject([{ sum: 199_990_000 }, { countDistinct: 20_000 }]);
  });

  test('a byte that cannot be decoded is reported', async () => {
    const bytes = Buffer.from('{"a":"x"}\n{"a":"\xe9"}\n', 'latin1');
    expect((await read(bytes, { name: 't.jsonl', settings: { encoding: 'UTF-8' } })).notes).toEqual({ bad_bytes: [2] });
  });

  test('a bad line is reported and costs no other', async () => {
    const { rows, notes, report } = await read('{"a":1}\n{"a":"open\n\n{"a":NaN}\n{"a":4}\n', { name: 't.jsonl' });
    expect([rows.flat(), notes]).toEqual([['1', 'NaN', '4'], { bad_json: [2], empty_row: [3] }]);
    expect(report.lines).toEqual({ total: 5, header: 0, data: 3, skipped: 2 });
  });

  test('what stands around a wrapped list is reported', async () => {
    const { report } = await read('{"page": 2, "items": [{"a": 1}], "next": null}', { name: 't.json' });
    expect(report.notes[0].message).toMatch(/"page": 2.*"next": null/);
  });

  test('a repeated key keeps both values, and a list of lists has numbered columns', async () => {
    expect(await read('[{"a":1,"a":2}]', { name: 't.json' })).toMatchObject({
      columns: ['a', 'a_2'],
      rows: [['1', '2']],
    });
    expect(await read('[[1,"x"],[2,[3]]]', { name: 't.json' })).toMatchObject({
      columns: ['column_1', 'column_2'],
      rows: [
        ['1', 'x'],
        ['2', '[3]'],
      ],
    });
  });

  test('records are whole across the pieces of a large file', async () => {
    const many = Array.from({ length: 20_000 }, (_, n) => ({ n, text: `é "}]\\ ${n}` }));
    expect((await read(JSON.stringify(many, null, 1), { name: 't.json' })).profile.variables).toMatchObject([
      { sum: 199_990_000 },
      { countDistinct: 20_000 },
    ]);
  });

  test.each([
    ['[{"a":1},{"a":', /cut short/],
    ['"text"', /should start with/],
    ['[]', /is empty/],
    [`[{"a":${'['.repeat(70)}${']'.repeat(70)}}]`, /64 levels/],
    [`{"a":1}\n{"a":${'['.repeat(100_000)}}\n`, /Line 2.*64 levels/],
  ])('refusal %#', (bytes, message) => expect(read(bytes, { name: 't.json' })).rejects.toMatchObject(refusal(message)));
});

describe('Parquet', () => {
  const parquetOf = (query) => writeParquet(query, path('t.parquet'));

  test('values arrive exact and keep their types', async () => {
    const bytes = await parquetOf(`SELECT 9007199254740993 AS id, 1.234 AS "unit price", DATE '2024-02-29' AS day,
      TIMESTAMPTZ '2024-01-01 12:00:00+02' AS seen, [1, 2] AS list, '' AS blank, true AS flag`);
    const { rows, profile, columns } = await read(bytes);
    expect(rows).toEqual([['9007199254740993', '1.234', '2024-02-29', '2024-01-01 10:00:00+00', '[1,2]', '', 'true']]);
    expect(profile.variables.map(({ type }) => type)).toEqual([
      'integer',
      'number',
      'date',
      'datetime',
      'string',
      'empty',
      'boolean',
    ]);
    expect(profile.import.notes).toEqual([]);
    expect(await call('imports.preview', { file: { path: write(bytes) } })).toMatchObject({ columns, rows });
  });

  test('names that differ only in case both stay, after nested columns too', async () => {
    const bytes = await parquetOf(`SELECT {'a': [1], 'b': 2} AS nest, 1 AS "QZ", 2 AS qy`);
    // DuckDB will not write such names itself.
    const renamed = Buffer.from(bytes.toString('latin1').replaceAll('qy', 'qz'), 'latin1');
    expect(await read(renamed)).toMatchObject({ columns: ['nest', 'QZ', 'qz'], rows: [['{"a":[1],"b":2}', '1', '2']] });
  });

  test('a cut-off file is refused', async () => {
    await expect(read((await parquetOf('FROM range(1000)')).subarray(0, 200))).rejects.toMatchObject(
      refusal(/damaged or incomplete Parquet/),
    );
  });
});

test('compressed input is refused only when it is both very large and very compressed', () => {
  expect(() => checkExpansion(2 ** 20, 2 ** 30 + 1, 'f.gz')).toThrow(/1,000 times and past 1,024 MB/);
  expect(() => checkExpansion(2 ** 10, 2 ** 30, 'f.gz')).not.toThrow();
  expect(() => checkExpansion(2 ** 28, 2 ** 32, 'f.gz')).not.toThrow();
});

test.each([
  ['gzip', gzipSync],
  ['zstd', zstdCompressSync],
])('a %s bomb is stopped where it passes the limit, however much of the file is left', async (_, pack) => {
  const stated = { ...limits.expansion };
  onTestFinished(() => void Object.assign(limits.expansion, stated));
  Object.assign(limits.expansion, { ratio: 100, bytes: 2 ** 22 });
  const rows = (count) => '1,2\n'.repeat(count);
  const bytes = Buffer.concat([pack(rows(2 ** 22)), pack(randomBytes(2 ** 19).toString('hex'))]);
  await expect(read(bytes)).rejects.toMatchObject(refusal(/expands more than 100 times/));
});
