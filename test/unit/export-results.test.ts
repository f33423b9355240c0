import { readFileSync } from 'node:fs';
import { text } from 'node:stream/consumers';
import Papa from 'papaparse';
import { expect, test } from 'vitest';
import yauzl from 'yauzl';
import { useAssay } from '../support/assay';

const { call, finish, load, path } = useAssay();

const people = 'id;email;spare\r\n1;Ann@Example.com;b@example.com\r\n2;=nobody;\r\n2;;c@example.com\r\n';
const cleanseEmail = { rule: 'cleanse_email', columns: ['email'] };

async function analysed(dataset, specs) {
  const { result } = await finish(call('analyses.run', { datasetId: dataset.id, specs }));
  return result.analysisId;
}

const rowsIn = (csv) => Papa.parse(csv, { delimiter: ',', skipEmptyLines: true }).data;

async function saved(name, request) {
  const target = path();
  const { result } = await finish(call(name, { ...request, path: target }));
  return { ...result, target, rows: rowsIn(readFileSync(target, 'utf8')) };
}

async function entriesOf(analysisId) {
  const zip = await yauzl.openPromise((await saved('exports.archive', { analysisId })).target);
  const entries = {};
  for await (const entry of zip.eachEntry())
    entries[entry.fileName] = await text(await zip.openReadStreamPromise(entry));
  return entries;
}

test('rule columns stand beside source columns, under names that do not clash', async () => {
  const dataset = await load(people);
  const analysisId = await analysed(dataset, [
    cleanseEmail,
    { ...cleanseEmail, columns: ['spare'] },
    { rule: 'notNull', columns: ['email'] },
  ]);
  const columns = [
    { column: 0, alias: 'key' },
    { check: 0, field: 'out_email' },
    { check: 1, field: 'out_email' },
    { check: 0, field: 'tag_category' },
    { check: 2, field: 'tag_category' },
    { check: 0, field: 'tag_value' },
  ];
  const request = { datasetId: dataset.id, columns, query: { analysisId } };
  const { rows, countGuarded } = await saved('exports.table', request);
  expect(rows).toEqual([
    [
      'key',
      'email_out_email',
      'spare_out_email',
      'email_cleanse_email_tag_category',
      'email_notNull_tag_category',
      'tag_value',
    ],
    ['1', 'ann@example.com', 'b@example.com', 'CLEANSED', 'VALID', 'LOWER_CASED'],
    ['2', "'=nobody", '', 'INVALID', 'VALID', 'NO_AT_SIGN'],
    ['2', '', 'c@example.com', 'MISSING', 'INVALID', 'EMPTY_OR_WHITESPACES'],
  ]);
  expect(countGuarded).toBe(1);
  const failing = await saved('exports.table', { ...request, query: { analysisId, filters: [{ kind: 'failing' }] } });
  expect(failing.rows).toEqual(rows.toSpliced(1, 1));
  await expect(call('exports.preview', { ...request, query: {} })).rejects.toThrow('needs an analysisId');
});

test('each row of a long table stays beside its own results', async () => {
  const ids = Array.from({ length: 260_000 }, (_, row) => row);
  const dataset = await load(`id,text\n${ids.map((id) => `${id},${id % 7 ? '' : ' '}t${id % 1000}\n`).join('')}`);
  const analysisId = await analysed(dataset, [{ rule: 'cleanse_text', columns: ['text'] }]);
  const columns = [{ column: 0 }, { check: 0, field: 'out_text' }, { check: 0, field: 'tag_category' }];
  const { rows } = await saved('exports.table', { datasetId: dataset.id, columns, query: { analysisId } });
  expect(rows).toHaveLength(ids.length + 1);
  expect(
    ids.find((id) => rows[id + 1].join() !== `${id},t${id % 1000},${id % 7 ? 'VALID' : 'CLEANSED'}`),
  ).toBeUndefined();
});

test('failing rows come in order with their value and reason, and with the rows behind a failed check of the table', async () => {
  const specs = [
    cleanseEmail,
    { rule: 'unique', columns: ['id'] },
    { rule: 'max_null_percent', columns: ['spare'], params: { max: 0 } },
  ];
  const analysisId = await analysed(await load(people), specs);
  const { rows, countRows } = await saved('exports.failing', { analysisIds: [analysisId] });
  expect(rows.map((row) => row.slice(0, 4))).toEqual([
    ['row', 'column', 'value', 'rule'],
    ['2', 'email', "'=nobody", 'cleanse_email'],
    ['2', 'id', '2', 'unique'],
    ['2', 'spare', '', 'max_null_percent'],
    ['3', 'id', '2', 'unique'],
  ]);
  expect([rows[0][4], rows[1][4], countRows]).toEqual(['reason', 'It has no @.', 4]);
  expect((await saved('exports.failing', { analysisIds: [analysisId], check: 1 })).rows).toEqual([
    rows[0],
    rows[2],
    rows[4],
  ]);
});

test('failing rows of several datasets name their dataset, and none is left out', async () => {
  const many = await load(`email\n${'nobody\n'.repeat(20_000)}`, { name: 'many.csv', settings: { headerRows: 1 } });
  const analysisIds = [
    await analysed(many, [cleanseEmail]),
    await analysed(await load(people, { name: 'few.csv' }), [cleanseEmail]),
  ];
  const { rows } = await saved('exports.failing', { analysisIds });
  const expected = [
    ['dataset', 'row'],
    ...Array.from({ length: 20_000 }, (_, row) => ['many', `${row + 1}`]),
    ['few', '2'],
  ];
  expect(rows.map((row) => row.slice(0, 2))).toEqual(expected);
});

test('with no failing row, the file has its header alone', async () => {
  const analysisId = await analysed(await load(people), [{ rule: 'notNull', columns: ['id'] }]);
  expect((await saved('exports.failing', { analysisIds: [analysisId] })).rows).toEqual([
    ['row', 'column', 'value', 'rule', 'reason', 'check', 'severity'],
  ]);
});

test('the archive has the original bytes, the profile and each result, under names that stay in their folders', async () => {
  const specs = [
    cleanseEmail,
    ...['../../up', '..\\..\\UP', 'C:/x'].map((name) => ({ rule: 'notNull', columns: ['id'], name })),
  ];
  const entries = await entriesOf(await analysed(await load(people, { name: 'people.csv' }), specs));
  expect(entries['input/people.csv']).toBe(people);
  expect(JSON.parse(entries['profile/profile.json']).countRows).toBe(3);
  expect(rowsIn(entries['results/email[cleanse_email].csv']).slice(0, 2)).toEqual([
    ['row', 'email', 'out_email', 'tag_value', 'tag_category'],
    ['1', 'Ann@Example.com', 'ann@example.com', 'LOWER_CASED', 'CLEANSED'],
  ]);
  const names = Object.keys(entries);
  expect(names.filter((name) => /^(input|profile|results)\/[^./\\:][^/\\:]*$/.test(name))).toHaveLength(7);
  expect(new Set(names.map((name) => name.toLowerCase())).size).toBe(7);
  expect(JSON.parse(entries['results/summary.json']).checks.map(({ fileName }) => `results/${fileName}`)).toEqual(
    names.slice(3),
  );
});

test('the archive of a version made from another has that version as its input', async () => {
  const dataset = await load(people, { name: 'people.txt' });
  await finish(call('duplicates.remove', { datasetId: dataset.id, columns: [0] }));
  const entries = await entriesOf(await analysed(dataset, [cleanseEmail]));
  expect(entries['input/people.csv']).toBe("id,email,spare\n1,Ann@Example.com,b@example.com\n2,'=nobody,\n");
});
