import { linkSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { asCsv, runs, useAssay } from '../support/assay';

const { call, ended, finish, load, page, path, read, write } = useAssay();
const settings = {
  encoding: 'UTF-8',
  delimiter: ',',
  quote: '"',
  escape: 'doubled',
  headerRows: 1,
  skipLines: 0,
  skipSpaces: false,
  keepFooter: true,
};
const loadRows = (rows) => load(asCsv(rows), { settings });

async function exported(dataset, options = {}, request = {}) {
  const target = path(`out.${options.format ?? 'csv'}`);
  const { result } = await finish(call('exports.table', { datasetId: dataset.id, options, path: target, ...request }));
  const bytes = readFileSync(target);
  return { ...result, bytes, text: bytes.toString() };
}

describe('CSV', () => {
  const rows = [
    ['a', 'b c'],
    ['x,y', 'say "hi"'],
    [' padded', 'two\r\nlines'],
    ['#1', ''],
  ];

  test.each([
    [{}, 'a,b c\n"x,y","say ""hi"""\n" padded","two\r\nlines"\n#1,\n'],
    [{ delimiter: ';' }, 'a;b c\nx,y;"say ""hi"""\n" padded";"two\r\nlines"\n#1;\n'],
    [{ delimiter: ' ' }, 'a "b c"\nx,y "say ""hi"""\n" padded" "two\r\nlines"\n#1 ""\n'],
    [{ quoteMode: 'ALL' }, '"a","b c"\n"x,y","say ""hi"""\n" padded","two\r\nlines"\n"#1",""\n'],
  ])('with %j the file and its preview have exactly these characters', async (options, text) => {
    const dataset = await loadRows(rows);
    expect(await exported(dataset, options)).toMatchObject({ text, countRows: 3, countGuarded: 0 });
    expect(await call('exports.preview', { datasetId: dataset.id, options })).toEqual({
      columns: rows[0],
      rows: rows.slice(1),
      total: 3,
      text,
    });
  });

  test('an empty cell alone on its line is quoted, so that it is not a blank line', async () => {
    expect((await exported(await loadRows(rows), {}, { columns: [{ column: 1 }] })).text).toMatch(/\n""\n$/);
  });

  test('formulas are guarded and counted, in the header too, and numbers are not', async () => {
    const dataset = await loadRows([
      ['=h', 'n'],
      ['=1+1', '-5'],
      [' @a', '-6'],
      ['-5', '7'],
      ['-a,b', '8'],
    ]);
    expect(await exported(dataset)).toMatchObject({
      text: `'=h,n\n'=1+1,-5\n' @a,-6\n-5,7\n"'-a,b",8\n`,
      countGuarded: 4,
    });
    expect(await call('exports.preview', { datasetId: dataset.id, limit: 1 })).toEqual({
      columns: ["'=h", 'n'],
      rows: [["'=1+1", '-5']],
      total: 4,
      text: "'=h,n\n'=1+1,-5\n",
    });
    expect(await exported(dataset, { guardFormulas: false })).toMatchObject({
      text: '=h,n\n=1+1,-5\n" @a",-6\n-5,7\n"-a,b",8\n',
      countGuarded: 0,
    });
  });

  test('UTF-16 starts with a byte-order mark, and ISO-8859-1 has a byte for each character', async () => {
    const dataset = await loadRows([['é'], ['ÿ']]);
    expect((await exported(dataset, { charSet: 'UTF-16' })).bytes.toString('hex')).toBe('fffee9000a00ff000a00');
    expect((await exported(dataset, { charSet: 'ISO-8859-1' })).bytes.toString('hex')).toBe('e90aff0a');
  });

  test('a character that only Windows-1252 has is refused by row and column, and no file is left', async () => {
    const { id } = await loadRows([
      ['a', 'price'],
      ['x', '£1'],
      ['y', '€2'],
      ['Ω', '3'],
    ]);
    const request = { datasetId: id, options: { charSet: 'ISO-8859-1' }, path: path() };
    const failure = async (more) => (await ended(call('exports.table', { ...request, ...more }))).error.message;
    expect(await failure()).toMatch('Row 2, column "price", has the character € (U+20AC)');
    expect(await failure({ query: { filters: [{ kind: 'rows', rows: [3] }] } })).toMatch('Row 3, column "a",');
    expect(await failure({ columns: [{ column: 0, alias: '😀' }] })).toMatch(
      'name of column 1 has the character 😀 (U+1F600)',
    );
    expect(readdirSync(dirname(request.path))).toEqual([]);
  });
});

test('every format and dialect reads back cell for cell', async () => {
  const piece = fc.constantFrom(...'a1 ,;|\t"\'\\\r\n#=<&é😀\u0000\u0007\ufeff\uffff', '_x0041_', '_x000D', 'NULL');
  const cell = fc.array(piece, { maxLength: 4 }).map((pieces) => pieces.join(''));
  const table = fc
    .integer({ min: 1, max: 3 })
    .chain((width) => fc.array(fc.array(cell, { minLength: width, maxLength: width }), { minLength: 1, maxLength: 8 }));
  const format = fc.record({
    format: fc.constantFrom('csv', 'csv', 'xlsx', 'parquet'),
    charSet: fc.constantFrom('UTF-8', 'UTF-16'),
    delimiter: fc.constantFrom(',', ';', '\t', '|', ' '),
    quoteMode: fc.constantFrom('MINIMAL', 'ALL'),
  });
  const holds = async (rows, options) => {
    // The long last row keeps the control characters from making the file look binary.
    const last = rows[0].map(() => 'end'.repeat(1000));
    const dataset = await loadRows([rows[0].map((_, index) => `name${index}`), ...rows, last]);
    const { bytes } = await exported(dataset, { ...options, guardFormulas: false });
    const { delimiter, charSet } = options;
    const reading = {
      csv: { ...settings, delimiter, encoding: charSet.replace('16', '16LE') },
      xlsx: { headerRows: 1, skipLines: 0, keepFooter: true },
    };
    const back = await read(bytes, { name: `back.${options.format}`, settings: reading[options.format] });
    expect(back.rows).toEqual((await page(dataset)).rows.map(({ cells }) => cells));
  };
  await fc.assert(fc.asyncProperty(table, format, holds), runs(30));
});

test.each(['csv', 'xlsx'])('a wide table reads back from %s as a narrow one does', async (format) => {
  const cells = ['', 'a,b', ' <x> ', 'say "hi"', 'two\r\nlines', '_x0041_', '7'];
  const rows = [0, 1, 2].map((row) => Array.from({ length: 60 }, (_, column) => cells[(row + column) % cells.length]));
  const { bytes } = await exported(await loadRows([rows[0].map((_, column) => `name${column}`), ...rows]), { format });
  expect((await read(bytes, { name: `back.${format}`, settings: { headerRows: 1 } })).rows).toEqual(rows);
});

test('rows keep the order of the source through a filter, and follow a sort', async () => {
  const ids = Array.from({ length: 150_000 }, (_, row) => (row * 7919) % 150_001);
  const dataset = await load(`id,group\n${ids.map((id) => `${id},${id % 2}\n`).join('')}`);
  const lines = async (query) => (await exported(dataset, {}, { query, columns: [{ column: 0 }] })).text;
  const fileOf = (list) => `id\n${list.join('\n')}\n`;
  expect((await lines({})) === fileOf(ids)).toBe(true);
  expect(
    (await lines({
      filters: [
        { kind: 'unique', column: 0 },
        { kind: 'equals', column: 1, value: 1 },
      ],
    })) === fileOf(ids.filter((id) => id % 2)),
  ).toBe(true);
  expect((await lines({ sort: { column: 0, descending: true } })) === fileOf(ids.toSorted((a, b) => b - a))).toBe(true);
});

test('a cell too long for Excel is refused by row and column', async () => {
  const dataset = await loadRows([['a'], ['é'.repeat(32_767)], ['😀'.repeat(16_384)]]);
  await expect(exported(dataset, { format: 'xlsx' })).rejects.toThrow('Row 2, column "a", has 32,768 characters');
});

test('names that clash are refused', async () => {
  const dataset = await loadRows([
    ['a', 'A'],
    ['1', '2'],
  ]);
  await expect(exported(dataset, {}, { columns: [{ column: 0 }, { column: 1, alias: 'a' }] })).rejects.toThrow(
    'Two columns would be named "a"',
  );
  await expect(exported(dataset, { format: 'parquet' })).rejects.toThrow('"A" cannot be told from "a"');
});

describe('the file', () => {
  test('is replaced only when that is asked for, and never through a hard link', async () => {
    const source = write('a,b\n1,2\n');
    const { datasetId } = await finish(call('imports.start', { path: write('a,b\n1,2\n') }));
    const link = path();
    linkSync(source, link);
    const request = { datasetId, path: link, columns: [{ column: 1 }] };
    await expect(call('exports.table', request)).rejects.toMatchObject({ code: 'conflict' });
    await finish(call('exports.table', { ...request, replaceIfExists: true }));
    expect([readFileSync(link, 'utf8'), readFileSync(source, 'utf8')]).toEqual(['b\n2\n', 'a,b\n1,2\n']);
  });

  test("is refused among the workspace's files, and in a folder that is not there", async () => {
    const { id } = await loadRows([['a'], ['1']]);
    const { folder } = await call('workspace.status');
    const link = path();
    symlinkSync(join(folder, 'data', 'originals'), link);
    const to = (target) => call('exports.table', { datasetId: id, path: target, replaceIfExists: true });
    for (const target of [
      join(link, 'x.csv'),
      `${link}/../x.csv`,
      join(folder, 'results', 'x.csv'),
      join(folder, 'lock.duckdb'),
    ])
      await expect(to(target)).rejects.toThrow('workspace');
    await expect(to(join(path(), 'x.csv'))).rejects.toThrow('There is no folder');
  });

  test.each(['csv', 'xlsx'])('stays as it was when a %s export is cancelled part way', async (format) => {
    const { id } = await load(`a,b\n${'some text,more text\n'.repeat(300_000)}`);
    const target = write('old');
    const job = await call('exports.table', {
      datasetId: id,
      path: target,
      replaceIfExists: true,
      options: { format },
    });
    while (readdirSync(dirname(target)).length === 1) await new Promise(setImmediate);
    await call('jobs.cancel', { jobId: job.id });
    expect((await ended(job)).status).toBe('cancelled');
    expect([readdirSync(dirname(target)), readFileSync(target, 'utf8')]).toEqual([['table.csv'], 'old']);
  });
});
