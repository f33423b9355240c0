import { copyFileSync, readFileSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import initSqlJs from 'sql.js';
import { describe, expect, test } from 'vitest';
import { useAssay } from '../support/assay';
import { operating, sales } from '../support/operating';

const assay = useAssay();
const { call, path, write } = assay;
const { add, folder, run, datasetOf, cellsOf } = operating(assay);

describe('a folder', () => {
  test('gives a table for each file, and one for the files of a pattern, matched by column name', async () => {
    const files = {
      'orders_10.csv': 'Name;id\nCy;3\n',
      'orders_2.csv': 'id,name\n1,Al\n2,Bo\n',
      'sales.csv': sales(1, 5),
      '.hidden.csv': 'a\n1\n',
      'notes.md': 'text',
    };
    const { id } = await folder(files, ['orders_*.csv']);
    expect(await call('datastores.tables', { datastoreId: id })).toEqual([
      { name: 'orders_*.csv', kind: 'pattern', countFiles: 2, datasetId: null },
      { name: 'sales.csv', kind: 'file', datasetId: null },
    ]);
    const operation = await run(id);
    expect(operation).toMatchObject({
      status: 'success',
      progress: 1,
      counts: { tablesDone: 2, partitions: 3, records: 8, fields: 5 },
    });
    const orders = await datasetOf(operation);
    expect(orders).toMatchObject({ name: 'orders', datastoreId: id, tableName: 'orders_*.csv' });
    expect(await cellsOf(orders)).toEqual([
      ['1', 'Al'],
      ['2', 'Bo'],
      ['3', 'Cy'],
    ]);
  });

  test('leaves a cleansed version in use until its file changes', async () => {
    const { id, put } = await folder({ 'a.csv': 'a,b\n1,x\n1,x\n2,y\n' });
    const { id: datasetId } = await datasetOf(await run(id));
    await assay.finish(call('duplicates.remove', { datasetId, columns: [0, 1] }));
    const again = await run(id);
    expect(again.results[0]).toMatchObject({
      unchanged: true,
      message: expect.stringContaining('delivery 1 after 1 step'),
    });
    expect(await cellsOf(await datasetOf(again))).toHaveLength(2);
    put('a.csv', 'a,b\n3,z\n');
    expect(await cellsOf(await datasetOf(await run(id)))).toEqual([['3', 'z']]);
  });

  test('matches a pattern to names whose accents are stored apart, as on macOS', async () => {
    const { id } = await folder({ 'cafe\u0301_1.csv': 'a\n1\n' }, ['caf\u00e9_*.csv']);
    expect(await call('datastores.tables', { datastoreId: id })).toMatchObject([{ kind: 'pattern', countFiles: 1 }]);
  });

  test('says how the files of a pattern disagree, and one bad table makes only a warning', async () => {
    const files = {
      'a_1.csv': 'id,name\n1,Al\n',
      'a_2.csv': 'id,town\n2,Oslo\n',
      'empty.csv': '',
      'good.csv': sales(1, 3),
    };
    const operation = await run((await folder(files, ['a_*.csv', 'b_*.csv'])).id);
    expect(operation).toMatchObject({ status: 'warning', counts: { tablesDone: 1, tablesFailed: 3 } });
    expect(operation.results.map(({ message }) => message)).toEqual([
      expect.stringContaining('a_2.csv does not have the columns of a_1.csv: it lacks name, and adds town.'),
      'No file fits b_*.csv.',
      'empty.csv is empty.',
      null,
    ]);
    expect(operation.log.filter(({ level }) => level === 'warning')).toHaveLength(3);
    expect((await call('notifications.list'))[0]).toMatchObject({
      operationId: operation.id,
      message: '1 of 4 tables done.',
    });
  });

  test('that is missing is refused, and one that has gone fails the run', async () => {
    await expect(add({ kind: 'folder', path: path('nowhere') })).rejects.toThrow('There is no folder');
    const store = await folder({ 'a.csv': sales(1, 2) });
    rmSync(store.path, { recursive: true });
    expect(await run(store.id)).toMatchObject({
      status: 'failure',
      message: expect.stringContaining('There is no folder'),
    });
  });

  test('adds a version only for rows that no version has', async () => {
    const store = await folder({ 'a.csv': sales(1, 20) });
    const states = [];
    for (const settings of [{}, {}, { recordLimit: 5 }, {}, { recordLimit: 5 }, null]) {
      if (!settings) store.put('a.csv', sales(1, 21));
      const { versions, version } = await datasetOf(await run(store.id, settings ?? {}));
      states.push([versions.length, version.countRows]);
    }
    expect(states).toEqual([
      [1, 20],
      [1, 20],
      [2, 5],
      [2, 20],
      [2, 5],
      [3, 21],
    ]);
  });

  test('takes a limit and a threshold, and says what share is covered', async () => {
    const { id } = await folder({ 'a.csv': sales(1, 40) });
    const first = await run(id, { greaterThanBatch: 30 });
    expect(first.results[0]).toMatchObject({
      records: 40,
      portion: null,
      message: expect.stringContaining('not applied'),
    });
    const { datasetId } = first.results[0];
    const ids = async (settings) => (await cellsOf(await datasetOf(await run(id, settings)))).map(([id]) => Number(id));

    await call('datasets.update', { datasetId, incrementalColumn: 'id' });
    expect(await ids({ greaterThanBatch: 30, recordLimit: 4 })).toEqual([31, 32, 33, 34]);
    expect((await call('datasets.get', { datasetId })).version.portion).toEqual({
      countSourceRows: 40,
      share: 0.1,
      description: 'the first 4 rows with id greater than 30',
    });
    expect((await run(id, { greaterThanBatch: 40 })).results[0]).toMatchObject({ status: 'success', records: 0 });

    await call('datasets.update', { datasetId, incrementalColumn: 'day' });
    expect(await ids({ greaterThanTime: '2024-02-07' })).toEqual([39, 40]);
    expect(await ids({ greaterThanTime: '2024-02-07T01:00:00+02:00' })).toEqual([38, 39, 40]);
    await expect(call('datasets.update', { datasetId, incrementalColumn: 'x' })).rejects.toThrow('no column named x');
  });

  test('is profiled and scanned by name or by tag, and a scan finds what the profile did not see', async () => {
    const store = await folder({ 'a.csv': sales(1, 60), 'b.csv': sales(1, 30) });
    const profile = await run(store.id, { tables: ['a.csv', 'missing'], level: 1 });
    expect(profile.results.map(({ status }) => status)).toEqual(['success', 'failure']);
    const { datasetId } = profile.results[0];
    const checks = await call('checks.list', { datasetId });
    expect(checks.map(({ status }) => status)).toEqual(Array(profile.counts.checksSynchronised).fill('active'));

    expect((await call('datasets.update', { datasetId, tags: ['Gold', 'gold'] })).tags).toEqual(['Gold']);
    store.put('a.csv', `${sales(1, 60)}61,2024-03-01,-4\n`);
    const scan = await run(store.id, { type: 'scan', tags: ['GOLD'] });
    expect(scan).toMatchObject({ status: 'success', counts: { tables: 1, records: 61, checksFailed: 1 } });
    expect(await run(store.id, { tags: ['none'] })).toMatchObject({
      status: 'failure',
      message: expect.stringContaining('tag none'),
    });
  });

  test('has references inferred between its tables, whatever their order, and leaves its datasets when removed', async () => {
    const lines = (count, line) => Array.from({ length: count }, (_, index) => line(index + 1)).join('\n');
    const { id } = await folder({
      'loans.csv': `loan_id,zebra_id\n${lines(60, (n) => `${n},${1 + (n % 20)}`)}`,
      'zebras.csv': `zebra_id,size\n${lines(20, (n) => `${n},${n % 3}`)}`,
    });
    const operation = await run(id, { level: 4, asDraft: true });
    const { datasetId } = operation.results[0];
    expect(await call('checks.list', { datasetId })).toContainEqual(
      expect.objectContaining({
        status: 'draft',
        spec: expect.objectContaining({ params: { dataset: 'zebras', column: 'zebra_id' } }),
      }),
    );
    await call('datastores.delete', { datastoreId: id });
    expect(await datasetOf(operation)).toMatchObject({ datastoreId: null, tableName: null });
    await expect(call('operations.get', { operationId: operation.id })).rejects.toMatchObject({ code: 'not_found' });
    expect(await run(null, { tables: ['loans'] })).toMatchObject({ status: 'success', counts: { records: 60 } });
  });
});

describe('an SQLite file', () => {
  test('gives every cell exactly, with its declared types', async () => {
    const database = new (await initSqlJs()).Database();
    database.run(`CREATE TABLE "odd ""one""" (n BIGINT, zip VARCHAR(5), "a b" BLOB, x REAL, t TEXT);
      INSERT INTO "odd ""one""" VALUES (9223372036854775807, '12345', x'00ff', 0.1 + 0.2, 'a' || char(0) || '"b",' || char(13, 10)),
        (NULL, NULL, NULL, NULL, NULL), (-9007199254740993, '54321', NULL, 1e300, char(65279) || 'é');
      CREATE VIEW lone AS SELECT n FROM "odd ""one"""; CREATE TABLE vacant (a INT)`);
    const id = await add({ kind: 'sqlite', path: write(database.export(), 'a.db') });
    const operation = await run(id);
    expect(operation.results.map(({ table, kind, records, status }) => [table, kind, records, status])).toEqual([
      ['lone', 'view', 3, 'success'],
      ['odd "one"', 'table', 3, 'success'],
      ['vacant', 'table', 0, 'success'],
    ]);
    const dataset = await datasetOf(operation, 'odd "one"');
    expect(await cellsOf(dataset)).toEqual([
      ['9223372036854775807', '12345', '\\x00ff', '0.30000000000000004', 'a\0"b",\r\n'],
      ['', '', '', '', ''],
      ['-9007199254740993', '54321', '', '1e+300', '\ufeffé'],
    ]);
    expect(dataset.version.declaredTypes[1]).toEqual({ column: 'zip', declared: 'VARCHAR(5)', type: 'string' });
    expect(dataset.profile.variables[1].type).toBe('string');
    expect((await run(id, { tables: ['lone'], recordLimit: 1 })).results[0].portion).toMatchObject({
      countSourceRows: 3,
    });
  });

  test('is read as of the last commit in its log, and is left untouched', async () => {
    // SQLite made these: rows 1 to 2 are in the file, and 3 and then 4 were committed to the log.
    const file = path('live.db');
    for (const end of ['', '-wal']) copyFileSync(join(import.meta.dirname, `../support/live.db${end}`), file + end);
    const state = () => readdirSync(dirname(file)).map((name) => [name, readFileSync(join(dirname(file), name))]);
    const before = state();
    const id = await add({ kind: 'sqlite', path: file });
    const values = async () => (await cellsOf(await datasetOf(await run(id)))).flat().join();
    expect(await values()).toBe('1,2,3,4');
    expect(state()).toEqual(before);

    const log = readFileSync(`${file}-wal`);
    log[log.length - 1] ^= 1;
    writeFileSync(`${file}-wal`, log);
    expect(await values()).toBe('1,2,3');
  });

  test('is refused if it is something else', async () => {
    await expect(add({ kind: 'sqlite', path: write('a,b\n') })).rejects.toThrow('is not an SQLite database');
  });
});
