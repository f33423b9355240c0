import { gzipSync, zstdCompressSync } from 'node:zlib';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { runs } from '../support/assay';
import { scripting } from '../support/scripting';
import { useServer } from '../support/server';

const api = useServer();
const { v1, chunk, cells } = scripting(api);
let named = 0;

const outcomeOf = async ({ body }) => ({
  rows: (await cells(body.message)).map((row) => row.join('|')),
  notes: (body.response.notes ?? []).map(({ kind }) => kind),
});

async function upload(pieces, query = {}) {
  const dataset = `table ${++named}`;
  let answer;
  for (const [index, piece] of pieces.entries()) {
    const pct = (100 * (index + 1)) / pieces.length;
    answer = await chunk({ dataset, pct, lastChunk: index === pieces.length - 1, ...query }, piece);
  }
  expect(answer.body).toMatchObject({ code: 201 });
  return outcomeOf(answer);
}

/** Sends chunks of one upload, each as its `pct` and text. */
async function send(dataset, ...steps) {
  let answer;
  for (const [pct, text] of steps) answer = await chunk({ dataset, pct, lastChunk: pct === 100 }, text);
  return answer;
}

test('rows of one column stay apart, with a note that the chunks could be read otherwise', async () => {
  const { body } = await send('numbers', [50, 'n\n1\n2'], [100, '3\n4']);
  expect(await outcomeOf({ body })).toEqual({ rows: ['1', '2', '3', '4'], notes: ['chunks_unclear'] });
  const { profile } = await api.call('datasets.get', { datasetId: body.message });
  expect(profile.import.notes).toMatchObject([{ message: expect.stringContaining('chunks=bytes') }]);
});

test('a value of one column that is cut in two is joined, with the same note', async () => {
  const { rows, notes } = await upload(['email\nann@example.com\nbob@exa', 'mple.com\neve@example.com\n']);
  expect([rows[1], notes]).toEqual(['bob@example.com', ['chunks_unclear']]);
});

test('the parameter chunks settles it', async () => {
  const pieces = ['n\n1\n2', '3\n4'];
  expect(await upload(pieces, { chunks: 'bytes' })).toEqual({ rows: ['1', '23', '4'], notes: [] });
  expect(await upload(pieces, { chunks: 'rows' })).toEqual({ rows: ['1', '2', '3', '4'], notes: [] });
});

test.each([
  ['without line ends', ['a,b\n1,2', '3,4\n5,6']],
  ['with line ends', ['a,b\n1,2\n', '3,4\n5,6\n']],
  ['with a line end only after the header', ['a,b\n', '1,2\n3,4', '5,6\n']],
  ['of one or two lines', ['a,b\n1,2', '3,4', '5,6']],
  ['of one row each', ['a,b', '1,2', '3,4', '5,6']],
  ['with semicolons and CRLF', ['a;b\r\n1;2', '3;4\r\n5;6']],
  ['with every cell quoted', ['"a","b"\n"1","2"', '"3","4"\n"5","6"']],
  ['with an empty one between', ['a,b\n1,2', '', '3,4\n5,6']],
  ['in UTF-16', ['\ufeffa,b\n1,2', '3,4\n5,6'].map((text) => Buffer.from(text, 'utf16le'))],
  ['of JSON Lines', ['{"a":1,"b":2}', '{"a":3,"b":4}\n{"a":5,"b":6}']],
])('chunks of rows %s are read without doubt', async (_, pieces) => {
  expect(await upload(pieces)).toEqual({ rows: ['1|2', '3|4', '5|6'], notes: [] });
});

test.each([gzipSync, zstdCompressSync])('compressed chunks are only ever joined (%#)', async (compress) => {
  const bytes = compress('n\n1\n2\n');
  expect(await upload([bytes.subarray(0, 12), bytes.subarray(12)])).toEqual({ rows: ['1', '2'], notes: [] });
});

test('a table is the same whether it is cut between rows or at any byte', async () => {
  const value = fc.constantFrom('7', '1234', 'Zoë', 'a,b', 'say "hi"', 'two\nlines', 'x,y\nz,w');
  const table = fc.array(fc.tuple(value, value, value), { minLength: 6, maxLength: 12 });
  const quoted = (text) => (/[",\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text);
  const cut = (whole, places) =>
    [...new Set(places.map((place) => 1 + (place % (whole.length - 1)))), whole.length]
      .sort((a, b) => a - b)
      .map((end, index, ends) => whole.slice(ends[index - 1] ?? 0, end));
  const property = fc.asyncProperty(table, fc.array(fc.nat(), { minLength: 1, maxLength: 4 }), async (rows, places) => {
    const lines = ['a,b,c', ...rows.map((row) => row.map(quoted).join())];
    const byRow = cut(lines, places).map((some) => some.join('\n'));
    for (const pieces of [byRow, cut(Buffer.from(lines.join('\n')), places)])
      expect((await upload(pieces, { hasHeader: true })).rows).toEqual(rows.map((row) => row.join('|')));
  });
  await fc.assert(property, runs(12));
}, 120_000);

test('large chunks of rows are kept apart at every seam', async () => {
  const blocks = Array.from({ length: 20 }, (_, block) =>
    Array.from({ length: 5000 }, (_, row) => `${block * 5000 + row},a name of some length`).join('\n'),
  );
  const { body } = await send('large', ...blocks.map((text, at) => [5 * at + 5, at === 0 ? `id,name\n${text}` : text]));
  const { profile } = await api.call('datasets.get', { datasetId: body.message });
  expect(profile).toMatchObject({ countRows: 100_000, countVariables: 2, import: { notes: [] } });
}, 60_000);

const [first, second, last] = [
  [30, 'a,b\n1,2\n'],
  [60, '3,4\n'],
  [100, '5,6\n'],
];

test.each([
  ['the first', [first, first, second, last]],
  ['a later one', [first, second, second, last]],
  ['an earlier one', [first, second, first, last]],
  ['all of them', [first, second, first, second, last]],
  ['the first, and another in place of the second', [first, [60, '0,0\n'], first, second, last]],
])('a script that sends %s again gets each row once', async (name, steps) => {
  expect(await outcomeOf(await send(name, ...steps))).toEqual({
    rows: ['1|2', '3|4', '5|6'],
    notes: ['chunks_repeated'],
  });
});

test('chunks that are only alike are all kept, with a note where one may have been sent again', async () => {
  expect(await upload(['a,b\n', '1,2\n', '1,2\n'])).toEqual({ rows: ['1|2', '1|2'], notes: [] });
  expect(await upload(['a,b\n', '1,2\n', '1,2\n'], { pct: '' })).toEqual({
    rows: ['1|2', '1|2'],
    notes: ['chunks_alike'],
  });
  expect(await upload(['a,b\n', '1,2\n', '3,4\n'], { pct: 50 })).toEqual({
    rows: ['1|2', '3|4'],
    notes: ['chunks_same_pct'],
  });
});

test('the last chunk sent again is answered with its dataset, or refused once that is gone', async () => {
  const { message: id } = (await send('twice', first, last)).body;
  const before = await api.call('datasets.list');
  expect((await send('twice', last)).body).toMatchObject({ code: 201, message: id });
  expect(await api.call('datasets.list')).toHaveLength(before.length);
  await v1('DELETE', `/valet/${id}`);
  expect((await send('twice', last)).body).toMatchObject({ code: 409, message: expect.stringContaining('deleted') });
});

test('the same file, uploaded twice, makes two datasets', async () => {
  for (const steps of [[first, last], [[100, 'a,b\n1,2\n']]]) {
    const answers = [await send('both', ...steps), await send('both', ...steps)];
    expect(answers.map(({ status }) => status)).toEqual([201, 201]);
    expect(answers[0].body.message).not.toBe(answers[1].body.message);
  }
});

test('the last chunk is known after a restart', async () => {
  let own = await api.another();
  const append = (lastChunk, text) => own.post(`/valet/upload?dataset=n&lastChunk=${lastChunk}`, text);
  await append(false, 'a,b\n');
  const { jobId, dataSetId } = (await append(true, '1,2\n')).response.job;
  await own.close();
  own = await api.another(own.folder);
  expect((await append(true, '1,2\n')).response.job).toMatchObject({ jobId, dataSetId, status: 'COMPLETED' });
});
