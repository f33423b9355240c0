import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, beforeEach, expect, test } from 'vitest';
import { Database } from '../../src-main/engine/sql/database';
import { sql } from '../../src-main/engine/sql/sql';
import { openAssay } from '../../src-main/procedures/assay';
import { openSqlite } from '../../src-main/workspace/sqlite';
import { driving, resources, scratch } from '../support/assay';

let assay, folder;
const { call, load, page, ended, finish, path, write } = driving(() => assay, scratch());
const open = async () => void (assay = await openAssay({ folder, resources }));
const restart = async (meanwhile = () => {}) => {
  await assay.close();
  await meanwhile();
  await open();
};
const stored = (store) => readdirSync(join(folder, store));
const storedFiles = () => ['data/originals', 'data/tables', 'data/assay-scratch', 'results'].flatMap(stored);
const names = async () => (await call('datasets.list')).map(({ name }) => name);

const small = 'id,town\n1,Oslo\n2,\n';
const large = `id,text\n${Array.from({ length: 400_000 }, (_, index) => `${index},word ${index * 7}\n`).join('')}`;

beforeEach(() => {
  folder = path('work [space]');
  return open();
});
afterEach(() => assay.close());

test('datasets, their settings, rows and jobs are there after a restart', async () => {
  const { id: datasetId } = await load(small, { name: 'towns.csv' });
  await call('datasets.update', {
    datasetId,
    name: 'Towns',
    source: { sourceType: 'External', industry: 'Utilities' },
  });
  await finish(call('columns.configure', { datasetId, columns: [{ name: 'town', settings: { allowNull: true } }] }));
  const everything = async () => [
    await call('datasets.get', { datasetId }),
    await page({ id: datasetId }),
    await call('jobs.list'),
  ];
  const before = await everything();
  expect(before[0]).toMatchObject({
    name: 'Towns',
    source: { industry: 'Utilities' },
    profile: { inputDataSetName: 'Towns', profileScore: 100 },
  });
  await restart();
  expect(await everything()).toEqual(before);
});

test('the original bytes are kept, in a folder private to the user', async () => {
  const bytes = Buffer.from('Title\r\na;b;c\r\n1;caf\xe9;3\r\n', 'latin1');
  await load(bytes);
  expect(readFileSync(join(folder, 'data/originals', stored('data/originals')[0]))).toEqual(bytes);
  if (process.platform !== 'win32') expect(statSync(folder).mode & 0o077).toBe(0);
});

test.each([
  ['absent', (file) => rmSync(file)],
  ['damaged', (file) => writeFileSync(file, 'junk')],
])('a columnar copy that is %s is rebuilt', async (_, spoil) => {
  const dataset = await load(`Title\n\n${small}Total,\n`);
  const before = await page(dataset);
  await expect.poll(() => stored('data/tables')).toHaveLength(1);
  await restart(() => spoil(join(folder, 'data/tables', stored('data/tables')[0])));
  expect(await page(dataset)).toEqual(before);
  await expect
    .poll(() => stored('data/tables').map((name) => statSync(join(folder, 'data/tables', name)).size > 4))
    .toEqual([true]);
});

test('names are kept apart', async () => {
  const [first] = [await load(small, { name: 'a.csv' }), await load(small, { name: 'A.tsv' })];
  expect(await names()).toEqual(['a', 'A (2)']);
  await expect(call('datasets.update', { datasetId: first.id, name: 'a (2)' })).rejects.toMatchObject({
    code: 'conflict',
  });
  await expect(call('datasets.update', { datasetId: first.id, name: ' ' })).rejects.toThrow('name: must not be blank');
});

test('a new version keeps the settings of columns, and the old one can be brought back', async () => {
  const { id: datasetId, version } = await load(small);
  await finish(call('columns.configure', { datasetId, columns: [{ name: 'id', settings: { type: 'string' } }] }));
  expect((await load('town,id\nRome,5\n', { datasetId })).profile.variables[1].type).toBe('string');
  await finish(call('imports.reread', { datasetId, settings: { headerRows: 0 } }));
  expect((await call('datasets.get', { datasetId })).versions.map(({ countRows }) => countRows)).toEqual([2, 1, 2]);
  await finish(call('datasets.useDelivery', { datasetId, versionId: version.id }));
  expect((await page({ id: datasetId })).rows[0].cells).toEqual(['1', 'Oslo']);
});

test('deleting a dataset removes its files, even while a job runs on it', async () => {
  const { id: datasetId } = await load(small);
  const job = call('imports.start', { path: write(large), datasetId });
  await job;
  await call('datasets.delete', { datasetId });
  expect((await ended(job)).status).toBe('cancelled');
  await restart();
  expect([await names(), storedFiles()]).toEqual([[], []]);
});

test.each([
  ['a missing file', () => path('absent.csv'), /no file at/],
  ['a folder', () => (mkdirSync(join(folder, 'sub')), join(folder, 'sub')), /is a folder/],
  ['an empty file', () => write(''), /is empty/],
  ['a binary file', () => write(Buffer.alloc(500, 1)), /binary/],
])('%s leaves nothing behind', async (_, file, message) => {
  const job = await ended(call('imports.start', { path: file() }));
  expect(job).toMatchObject({ status: 'failed', error: { message: expect.stringMatching(message) } });
  expect([await names(), storedFiles()]).toEqual([[], []]);
});

test.each(['Copying', 'Reading', 'Profiling'])('an import cancelled while %s leaves nothing behind', async (stage) => {
  assay.listen(({ job }) => job?.stage === stage && void call('jobs.cancel', { jobId: job.id }));
  expect((await ended(call('imports.start', { path: write(large) }))).status).toBe('cancelled');
  expect([await names(), storedFiles()]).toEqual([[], []]);
});

test('progress only rises, and the dataset is announced before its job ends', async () => {
  const events = [];
  assay.listen((event) => events.push(event));
  await load(large);
  const own = events.filter(({ type, job }) => type === 'dataset' || job?.type === 'import');
  const progress = own.flatMap(({ job }) => job?.progress ?? []);
  expect(progress).toEqual(progress.toSorted((a, b) => a - b));
  expect(own.slice(-2)).toMatchObject([{ type: 'dataset' }, { job: { status: 'succeeded', progress: 1 } }]);
});

test('several files imported at once all arrive', async () => {
  await Promise.all(Array.from({ length: 6 }, (_, index) => load(`n\n${index}\n`, { name: 'same.csv' })));
  expect(new Set(await names()).size).toBe(6);
});

test('closing interrupts jobs, and they say so afterwards', async () => {
  await call('imports.start', { path: write(large) });
  await restart();
  expect(await call('jobs.list')).toMatchObject([{ status: 'interrupted' }]);
  expect(storedFiles()).toEqual([]);
});

test.each([
  ['emptied', () => ''],
  ['cut short', (bytes) => bytes.subarray(0, bytes.length / 2)],
  ['overwritten', () => 'not a database'],
])('a catalog that was %s is kept, its copy is opened, and the user is told', async (_, spoil) => {
  await load(small, { name: 'kept.csv' });
  const file = join(folder, 'catalog.sqlite');
  await restart(() => writeFileSync(file, spoil(readFileSync(file))));
  expect(await names()).toEqual(['kept']);
  const [warning] = (await call('workspace.status')).warnings;
  expect(existsSync(/kept as (.*)\.$/.exec(warning)[1])).toBe(true);
  await restart();
  expect((await call('workspace.status')).warnings).toEqual([]);
});

test.each([
  ['damaged', (file) => writeFileSync(file, '')],
  ['missing', (file) => rmSync(file)],
])('with both catalogs %s, the workspace is refused and its files are left alone', async (_, spoil) => {
  await load(small);
  const spoilBoth = () => ['catalog.sqlite', 'catalog-copy.sqlite'].forEach((name) => spoil(join(folder, name)));
  await expect(restart(spoilBoth)).rejects.toMatchObject({ code: 'workspace_damaged' });
  expect([stored('data/originals').length, stored('results').length]).toEqual([1, 1]);
});

test('a workspace of a newer format is refused', async () => {
  const upgrade = async () => {
    const database = await openSqlite(readFileSync(join(folder, 'catalog.sqlite')));
    database.run('PRAGMA user_version = 999');
    writeFileSync(join(folder, 'catalog.sqlite'), database.export());
  };
  await expect(restart(upgrade)).rejects.toThrow(/newer Assay \(format 999/);
});

test('a change that cannot be saved is refused and forgotten', async () => {
  const { id: datasetId } = await load(small, { name: 'before.csv' });
  rmSync(join(folder, 'catalog.sqlite'));
  mkdirSync(join(folder, 'catalog.sqlite/in the way'), { recursive: true });
  await expect(call('datasets.update', { datasetId, name: 'after' })).rejects.toThrow();
  expect(await names()).toEqual(['before']);
});

test('DuckDB reaches nothing outside its folder, and cannot be told otherwise', async () => {
  const database = await Database.open(path('data'));
  const session = database.interactive();
  await expect(session.rows(sql`FROM read_text(${write('private')})`)).rejects.toThrow(/Permission/);
  await expect(session.run(sql`SET enable_external_access = true`)).rejects.toThrow(/locked/);
  await database.close();
});
