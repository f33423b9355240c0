import { rmSync } from 'node:fs';
import { join } from 'node:path';
import initSqlJs from 'sql.js';
import { describe, expect, test } from 'vitest';
import { useAssay } from '../support/assay';
import { operating, sales } from '../support/operating';

const assay = useAssay();
const { call } = assay;
const { add, folder, run, datasetOf, cellsOf } = operating(assay);

async function profiled(files, patterns = [], settings = {}) {
  const store = await folder(files, patterns);
  const profile = await run(store.id, settings);
  const scan = (more = {}) => run(store.id, { type: 'scan', ...more });
  const remove = (name) => rmSync(join(store.path, name));
  const repattern = (...patterns) =>
    call('datastores.update', { datastoreId: store.id, connection: { kind: 'folder', path: store.path, patterns } });
  return { ...store, profile, scan, remove, repattern, datasetId: profile.results[0].datasetId };
}
const outcome = ({ status, verdict }) => [status, verdict.status];
const two = { 'a.csv': sales(1, 40), 'b.csv': sales(1, 40) };
const lastNotification = async () => (await call('notifications.list'))[0];

test('a scan that checked every table says what it found, in the list and in its notification too', async () => {
  const store = await profiled(two);
  expect(store.profile.verdict).toBeNull();
  expect(await store.scan()).toMatchObject({ status: 'success', verdict: { status: 'passed' } });
  expect(await lastNotification()).toMatchObject({ isAlarming: false });
  store.put('b.csv', `${sales(1, 40)}41,2024-02-10,-1\n`);
  const failed = { status: 'success', verdict: { status: 'failed', reason: '1 table failed, 1 table passed.' } };
  expect(await store.scan()).toMatchObject(failed);
  expect((await call('operations.list')).items[0]).toMatchObject(failed);
  expect(await lastNotification()).toMatchObject({ isAlarming: true, title: expect.stringContaining('failing') });
});

describe('a checked table that has left its source', () => {
  test('fails the scan by name, and its dataset stops passing until it is back', async () => {
    const store = await profiled(two);
    await store.scan();
    store.remove('a.csv');
    const scan = await store.scan();
    expect(outcome(scan)).toEqual(['failure', 'not_checked']);
    expect(scan.message).toContain('a.csv: It is no longer in');
    expect((await datasetOf(scan, 'a.csv')).verdict.status).toBe('not_checked');
    expect((await run(store.id)).status).toBe('warning');
    expect(outcome(await store.scan({ tables: ['b.csv'] }))).toEqual(['success', 'passed']);
    store.put('a.csv', two['a.csv']);
    expect((await datasetOf(await store.scan(), 'a.csv')).verdict.status).toBe('passed');
  });

  test('does not pass by a new run on its last rows, nor when the run that missed it is deleted', async () => {
    const { scan, remove, put, id, datasetId } = await profiled(two);
    const obstacle = async () => (await call('datasets.get', { datasetId })).verdict.obstacle;
    await scan();
    remove('a.csv');
    await call('operations.delete', { operationId: (await run(id)).id });
    await call('datasets.update', { datasetId, tags: ['late'] });
    expect(await obstacle()).toBe('unread_source');
    const { analysisId } = (await assay.ended(await call('analyses.run', { datasetId }))).result;
    expect((await call('analyses.get', { analysisId })).verdict.status).toBe('not_checked');
    expect(await obstacle()).toBe('unread_source');
    put('a.csv', two['a.csv']);
    await run(id);
    expect(await obstacle()).toBe('out_of_date');
  });

  test('no longer stops its dataset passing once a file is imported in its place', async () => {
    const { scan, remove, datasetId } = await profiled(two);
    remove('a.csv');
    await scan();
    await assay.ended(await call('imports.start', { datasetId, path: assay.write(two['a.csv'], 'a.csv') }));
    await assay.ended(await call('analyses.run', { datasetId }));
    expect((await call('datasets.get', { datasetId })).verdict.status).toBe('passed');
  });

  test('fails the scan too if checks only look values up in it', async () => {
    const { scan, remove, profile, datasetId } = await profiled(two, [], { level: 0 });
    const params = { dataset: (await datasetOf(profile, 'b.csv')).name, column: 'id' };
    await call('checks.add', { datasetId, specs: [{ rule: 'existsIn', columns: ['id'], params }] });
    expect((await datasetOf(await scan(), 'a.csv')).verdict.status).toBe('passed');
    remove('b.csv');
    const missed = await scan();
    expect(outcome(missed)).toEqual(['failure', 'not_checked']);
    expect((await datasetOf(missed, 'a.csv')).verdict.reason).toContain(`${params.dataset} was gone`);
  });

  test('stops passing if the whole folder has gone', async () => {
    const store = await profiled(two);
    await store.scan();
    rmSync(store.path, { recursive: true });
    const scan = await store.scan();
    expect(scan).toMatchObject({ status: 'failure', message: expect.stringMatching(/^There is no folder/) });
    expect((await datasetOf(scan, 'b.csv')).verdict.status).toBe('not_checked');
  });

  test('is forgotten once its checks are archived', async () => {
    const { scan, remove, datasetId } = await profiled(two);
    remove('a.csv');
    const checkIds = (await call('checks.list', { datasetId })).map(({ id }) => id);
    await call('checks.setStatus', { datasetId, checkIds, status: 'archived' });
    expect(outcome(await scan())).toEqual(['success', 'passed']);
  });

  test('fails it too if it was the files of a pattern, or a table of a database', async () => {
    const store = await profiled({ ...two, 'c_1.csv': sales(1, 20) }, ['c_*.csv']);
    store.remove('c_1.csv');
    expect(await store.scan()).toMatchObject({ status: 'failure', message: expect.stringContaining('c_*.csv') });

    const database = new (await initSqlJs()).Database();
    database.run('CREATE TABLE kept AS SELECT 1 AS n; CREATE TABLE lost AS SELECT 1 AS n');
    const datastoreId = await add({ kind: 'sqlite', path: assay.write(database.export(), 'a.db') });
    await run(datastoreId);
    database.run('DROP TABLE lost');
    await call('datastores.update', {
      datastoreId,
      connection: { kind: 'sqlite', path: assay.write(database.export(), 'a.db') },
    });
    expect(await run(datastoreId, { type: 'scan' })).toMatchObject({
      status: 'failure',
      message: expect.stringContaining('lost: It is no longer in'),
    });
  });
});

test.each([{}, { recordLimit: 5 }, { greaterThanBatch: 5 }])(
  'a table cut to its header fails a scan with %j',
  async (settings) => {
    const store = await profiled(two);
    await call('datasets.update', { datasetId: store.datasetId, incrementalColumn: 'id' });
    store.put('a.csv', 'id,day,amount\n');
    expect(await store.scan(settings)).toMatchObject({
      status: 'failure',
      verdict: { status: 'failed' },
      message: expect.stringMatching(/a\.csv: .*no rows/),
    });
  },
);

test('an emptied table fails a scan that has no row count, unless a check allows it', async () => {
  const { scan, put, datasetId } = await profiled({ 'a.csv': sales(1, 40) }, [], { level: 0 });
  await call('checks.add', { datasetId, specs: [{ rule: 'notNull', columns: ['id'] }] });
  put('a.csv', 'id,day,amount\n');
  expect(outcome(await scan())).toEqual(['failure', 'not_checked']);
  await call('checks.add', { datasetId, specs: [{ rule: 'rowCount', filter: 'amount IS NULL', params: { max: 0 } }] });
  expect(outcome(await scan())).toEqual(['failure', 'not_checked']);
  await call('checks.add', { datasetId, specs: [{ rule: 'rowCount', params: { min: 0 } }] });
  expect(outcome(await scan())).toEqual(['success', 'passed']);
});

test('a scan is a warning if a table has no checks, has lines that were not read, or has no new rows', async () => {
  const unchecked = ['warning', 'not_checked'];
  expect(outcome(await (await profiled(two, [], { asDraft: true })).scan())).toEqual(unchecked);

  const records = '{"id":1}\n{"id":2}\n{"id":3}\n';
  const store = await profiled({ 'a.jsonl': records });
  await call('datasets.update', { datasetId: store.datasetId, incrementalColumn: 'id' });
  expect(outcome(await store.scan({ greaterThanBatch: 3 }))).toEqual(unchecked);
  store.put('a.jsonl', `${records}{"id":4,\n`);
  for (const settings of [{}, { greaterThanBatch: 1 }]) expect(outcome(await store.scan(settings))).toEqual(unchecked);
  expect(await run(store.id)).toMatchObject({ status: 'warning', message: expect.stringContaining('1 line could') });
  store.put('a.jsonl', records);
  store.put('new.csv', sales(1, 3));
  expect(await store.scan()).toMatchObject({ status: 'warning', message: expect.stringContaining('new.csv') });
});

describe('an edited pattern', () => {
  const parts = { 'sales_1.csv': sales(1, 20), 'sales_2.csv': sales(21, 40) };
  const scannedIds = async (store) => {
    const scan = await store.scan();
    expect(outcome(scan)).toEqual(['success', 'passed']);
    return scan.results.map(({ datasetId }) => datasetId);
  };

  test('keeps its dataset, checks and schedules, if it fits the same files or more', async () => {
    const store = await profiled(parts, ['sales_*.csv']);
    const settings = { type: 'scan', datastoreId: store.id, tables: ['sales_*.csv'] };
    const { id } = await call('schedules.add', { name: 'Hourly', timing: { kind: 'hourly', minute: 0 }, settings });
    await store.repattern('sales_?.csv');
    expect(await scannedIds(store)).toEqual([store.datasetId]);
    store.put('sales3.csv', sales(41, 60));
    await store.repattern('sales*');
    expect(await scannedIds(store)).toEqual([store.datasetId]);
    expect((await call('schedules.list')).find((each) => each.id === id).settings.tables).toEqual(['sales*']);
  });

  test('follows a file into a pattern and out of it, and files that were renamed', async () => {
    const store = await profiled({ 'sales_1.csv': sales(1, 20) });
    await store.repattern('sales_*.csv');
    expect(await scannedIds(store)).toEqual([store.datasetId]);
    store.remove('sales_1.csv');
    store.put('export_1.csv', sales(1, 20));
    await store.repattern('export_*.csv');
    expect(await scannedIds(store)).toEqual([store.datasetId]);
    await store.repattern();
    expect(await scannedIds(store)).toEqual([store.datasetId]);
  });

  test('goes by the files when several change, and gives no checks to other files', async () => {
    const store = await profiled({ ...parts, 'tax_1.csv': 'rate\n1\n', 'tax_2.csv': 'rate\n2\n' }, ['s*', 't*']);
    const ids = store.profile.results.map(({ datasetId }) => datasetId);
    await store.repattern('tax*', 'sales*');
    expect(await scannedIds(store)).toEqual(ids);
    store.put('other_1.csv', sales(1, 20));
    await store.repattern('tax*', 'other*');
    expect(await store.scan()).toMatchObject({ status: 'failure', message: expect.stringContaining('sales*: It is') });
  });
});

describe('a batch threshold', () => {
  const batches = ['-2', '-1', '9007199254740992', '9007199254740993', '9007199254740994'];

  test.each([
    ['9007199254740993', '9007199254740993', batches.slice(4)],
    [' 09007199254740992.50', '9007199254740992.5', batches.slice(3)],
    ['-1.0000000000000000001', '-1.0000000000000000001', batches.slice(1)],
    ['-1.0', -1, batches.slice(2)],
    [-1.5, -1.5, batches.slice(1)],
  ])('of %j is kept and compared exactly', async (given, kept, later) => {
    const store = await profiled({ 'a.csv': `batch\n${batches.join('\n')}\n` });
    await call('datasets.update', { datasetId: store.datasetId, incrementalColumn: 'batch' });
    const { id: operationId } = await run(store.id, { greaterThanBatch: given });
    const stored = await call('operations.get', { operationId });
    expect(stored.settings.greaterThanBatch).toBe(kept);
    expect((await cellsOf(await datasetOf(stored))).flat()).toEqual(later);
  });

  test('is exact in a column of decimals too', async () => {
    const store = await profiled({ 'a.csv': `batch\n0.5\n1.5\n2.5\n${batches.join('\n')}\n` });
    await call('datasets.update', { datasetId: store.datasetId, incrementalColumn: 'batch' });
    expect((await datasetOf(store.profile)).profile.variables[0].type).toBe('number');
    const dataset = await datasetOf(await run(store.id, { greaterThanBatch: batches[2] }));
    expect((await cellsOf(dataset)).flat()).toEqual(batches.slice(3));
  });

  test.each([2 ** 53, '1,000', '1; SELECT 1', ''])('of %j is refused', async (greaterThanBatch) => {
    await expect(run((await folder({})).id, { greaterThanBatch })).rejects.toThrow('as text');
  });
});

describe('deleting', () => {
  const remove = ({ id }) => call('operations.delete', { operationId: id });

  test('a scan deletes its analyses and its notification, and keeps the rows', async () => {
    const store = await profiled(two);
    const first = await store.scan();
    store.put('a.csv', sales(1, 50));
    const second = await store.scan();
    await remove(second);
    expect((await call('analyses.list', { datasetId: store.datasetId })).map(({ id }) => id)).toEqual([
      first.results[0].analysisId,
    ]);
    expect(await datasetOf(second)).toMatchObject({ version: { countRows: 50 }, verdict: { status: 'not_checked' } });
    expect((await lastNotification()).operationId).toBe(first.id);
    expect((await call('operations.list', { filter: { search: `#${second.id}` } })).total).toBe(0);
  });

  test('a profile deletes the versions that only it uses, and never a check', async () => {
    const store = await profiled({ 'a.csv': sales(1, 40) });
    const profileOf = (count) => (store.put('a.csv', sales(1, count)), run(store.id));
    const sizes = async () => (await datasetOf(store.profile)).versions.map(({ countRows }) => countRows);
    const [second, third] = [await profileOf(41), await profileOf(42)];
    const checks = await call('checks.list', { datasetId: store.datasetId });
    await remove(third);
    expect((await datasetOf(store.profile)).version.countRows).toBe(41);
    await remove(store.profile);
    await remove(second);
    expect(await sizes()).toEqual([41]);
    expect(await call('checks.list', { datasetId: store.datasetId })).toEqual(checks);

    const [scanned] = [await profileOf(43), await store.scan()];
    const [repeated] = [await profileOf(44), await profileOf(44)];
    await remove(scanned);
    await remove(repeated);
    expect(await sizes()).toEqual([41, 43, 44]);
  });

  test('a profile keeps a version whose columns the user has set', async () => {
    const { id, put, datasetId } = await profiled({ 'a.csv': sales(1, 40) }, [], { asDraft: true });
    put('a.csv', sales(1, 41));
    const second = await run(id, { asDraft: true });
    const columns = [{ name: 'id', settings: { type: 'string' } }];
    await assay.ended(await call('columns.configure', { datasetId, columns }));
    await remove(second);
    expect((await datasetOf(second)).profile.variables[0].type).toBe('string');
  });

  test.each([{ tags: ['mine'] }, { name: 'Mine' }, { source: { sourceName: 'Ledger' } }])(
    'a profile deletes a dataset that it made and that has only suggestions, but not one with %j',
    async (edit) => {
      const name = `unedited_${Object.keys(edit)[0]}.csv`;
      const files = { [`edited_${name}`]: sales(1, 40), [name]: sales(1, 40) };
      const { profile, datasetId } = await profiled(files, [], { asDraft: true });
      await call('datasets.update', { datasetId, ...edit });
      await remove(profile);
      expect(await datasetOf(profile)).toMatchObject(edit);
      await expect(datasetOf(profile, name)).rejects.toMatchObject({ code: 'not_found' });
    },
  );
});
