import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import pg from 'pg';
import { afterAll, beforeAll, expect, test, vi } from 'vitest';
import { openAssay } from '../../src-main/procedures/assay';
import { driving, resources, scratch } from '../support/assay';
import { operating } from '../support/operating';
import { startPostgres } from './server';

const password = 'tern-and-puffin';
const files = scratch();
const workspace = files.path('workspace');
let [assay, server, client] = [];
const steps = driving(() => assay, files);
const { call } = steps;
const { add, start, run, datasetOf, cellsOf } = operating(steps);

/** Stands for Electron's, which needs a desktop. */
const vault = [];
const keychain = {
  isAvailable: async () => true,
  seal: async (secret) => `#${vault.push(secret) - 1}`,
  unseal: async (sealed) => vault[sealed.slice(1)],
};

beforeAll(async () => {
  server = await startPostgres(password);
  client = new pg.Client({ ...server.connection, password });
  await client.connect();
  await client.query(
    `ALTER DATABASE postgres SET DateStyle = 'German'; ALTER DATABASE postgres SET TimeZone = 'Asia/Tokyo'`,
  );
  assay = await openAssay({ folder: workspace, resources, keychain });
});
afterAll(async () => {
  await assay?.close();
  await client?.end();
  server?.stop();
});

async function storeWith(schema, statements) {
  await client.query(`CREATE SCHEMA "${schema}"; SET search_path = "${schema}"; ${statements}`);
  return add({ kind: 'postgres', ...server.connection, schema }, { password });
}

test('cells arrive as exact text, and declared types are shown and used', async () => {
  const id = await storeWith(
    'My Schema',
    `CREATE TABLE "a""; b" (n bigint, zip varchar(5), "Price €" numeric(30,3), at timestamptz, ok boolean, raw bytea, t text, list int[]);
    INSERT INTO "a""; b" VALUES (9223372036854775807, '12345', 123456789012345678901234.250, '2024-03-01 12:00:00.123456+01', true, '\\x00ff', E'a,"~"\\n\\\\.\\r\\n', '{1,2}'),
      (NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
    CREATE VIEW lone AS SELECT n FROM "a""; b"; CREATE TABLE long AS SELECT repeat('é', 3000000) AS t`,
  );
  const operation = await run(id);
  expect(operation.results.map(({ kind, records, message }) => [kind, records, message])).toEqual([
    ['table', 2, null],
    ['view', 2, null],
    ['table', 1, null],
  ]);
  const dataset = await datasetOf(operation);
  expect(await cellsOf(dataset)).toEqual([
    [
      '9223372036854775807',
      '12345',
      '123456789012345678901234.250',
      '2024-03-01 11:00:00.123456+00',
      't',
      '\\x00ff',
      'a,"~"\n\\.\r\n',
      '{1,2}',
    ],
    Array(8).fill(''),
  ]);
  expect(dataset.version.declaredTypes[2]).toEqual({ column: 'Price €', declared: 'numeric(30,3)', type: 'number' });
  expect(dataset.profile.variables.map(({ type }) => type).join()).toBe(
    'integer,string,number,datetime,boolean,string,string,string',
  );
  expect(dataset.profile.countMismatched).toBe(0);
  expect((await run(id)).results.map(({ unchanged }) => unchanged)).toEqual([true, true, true]);
});

test('the server applies the limit and the threshold', async () => {
  // Reading the last row of the view is an error.
  const id = await storeWith(
    'narrow',
    `CREATE TABLE t AS SELECT n, date '2024-01-01' + n AS day FROM generate_series(1, 100) n; CREATE VIEW v AS SELECT n, day, 1 / (100 - n) AS x FROM t`,
  );
  const first = await run(id, { tables: ['v'], recordLimit: 10 });
  expect(first.results[0]).toMatchObject({ records: 10, portion: { countSourceRows: 100, share: 0.1 } });
  const { datasetId } = first.results[0];
  const read = async (incrementalColumn, settings) => {
    await call('datasets.update', { datasetId, incrementalColumn });
    return (await cellsOf(await datasetOf(await run(id, { tables: ['v'], recordLimit: 2, ...settings })))).map(
      ([n]) => n,
    );
  };
  expect(await read('n', { greaterThanBatch: 50.5 })).toEqual(['51', '52']);
  expect(await read('day', { greaterThanTime: '2024-01-21T00:00:00Z' })).toEqual(['21', '22']);
  expect(await run(id)).toMatchObject({ status: 'warning', message: expect.stringContaining('division by zero') });
});

test('nothing is written, even by a view that tries', async () => {
  const id = await storeWith('writing', `CREATE SEQUENCE s; CREATE VIEW v AS SELECT nextval('s')`);
  expect(await run(id)).toMatchObject({ status: 'failure', message: expect.stringContaining('read-only transaction') });
});

test('an abort does not wait for the server', async () => {
  const { id } = await start(await storeWith('slow', 'CREATE VIEW v AS SELECT pg_sleep(600)::text'));
  await vi.waitUntil(
    async () => (await client.query(`SELECT FROM pg_stat_activity WHERE wait_event = 'PgSleep'`)).rowCount,
    20_000,
  );
  expect(await call('operations.abort', { operationId: id })).toMatchObject({ status: 'aborted' });
});

test('a password comes from the keychain or a named variable, and is in no answer or catalog', async () => {
  const connection = { kind: 'postgres', ...server.connection };
  vi.stubEnv('PGPASSWORD', password);
  await expect(add(connection)).rejects.toThrow('it wants a password');
  await expect(add(connection, { password: 'wrong' })).rejects.toThrow('password authentication failed');
  await expect(add({ ...connection, passwordVariable: 'SALES_PASSWORD' })).rejects.toThrow('SALES_PASSWORD is not set');
  vi.stubEnv('SALES_PASSWORD', password);
  await add({ ...connection, passwordVariable: 'SALES_PASSWORD' });
  const datastoreId = await add(connection, { password });
  expect(await call('datastores.update', { datastoreId, name: 'Renamed' })).toMatchObject({ hasPassword: true });
  await expect(call('datastores.update', { datastoreId, connection: { ...connection, tls: 'off' } })).rejects.toThrow(
    'it wants a password',
  );
  expect(JSON.stringify(await call('datastores.list'))).not.toContain(password);
  expect(readFileSync(join(workspace, 'catalog.sqlite')).includes(password)).toBe(false);
});
