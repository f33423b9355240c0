import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import pg from 'pg';
import { afterAll, beforeAll, describe, expect, test, vi } from 'vitest';
import { assay } from '../support/cli';
import { operating } from '../support/operating';
import { useServer } from '../support/server';
import { startPostgres } from './server';

const password = 'tern-and-puffin';
const api = useServer();
const { add, run, datasetOf, cellsOf } = operating(api);
const folder = dirname(api.path());
const pem = (name) => readFileSync(join(folder, name), 'utf8');
let [server, client, connection] = [];

function certify(name, ...more) {
  const key = ['-newkey', 'ec', '-pkeyopt', 'ec_paramgen_curve:P-256', '-nodes', '-keyout', `${name}.key`];
  const request = ['req', '-x509', ...key, '-subj', `/CN=${name}`, '-out', `${name}.crt`, ...more];
  execFileSync('openssl', request, { cwd: folder, stdio: 'pipe' });
}

beforeAll(async () => {
  certify('ours');
  certify('theirs');
  certify('server', '-CA', 'ours.crt', '-CAkey', 'ours.key', '-addext', 'subjectAltName=IP:127.0.0.1');
  server = await startPostgres(password, { cert: pem('server.crt'), key: pem('server.key') });
  client = new pg.Client({ ...server.connection, password });
  await client.connect();
  await client.query(`CREATE USER reader PASSWORD '${password}'`);
  vi.stubEnv('READER_PASSWORD', password);
  connection = { kind: 'postgres', ...server.connection, user: 'reader', passwordVariable: 'READER_PASSWORD' };
});
afterAll(async () => {
  await client?.end();
  server?.stop();
});

async function storeWith(schema, statements, more = {}) {
  await client.query(
    `CREATE SCHEMA ${schema}; GRANT USAGE ON SCHEMA ${schema} TO reader; SET search_path = ${schema}; ${statements}`,
  );
  return add({ ...connection, schema, ...more });
}

test('rows under row-level security are marked as the account’s own, through a view and under a limit too', async () => {
  const id = await storeWith(
    'guarded',
    `CREATE TABLE plain AS SELECT n FROM generate_series(1, 40) n; CREATE TABLE secured AS TABLE plain;
    ALTER TABLE secured ENABLE ROW LEVEL SECURITY; CREATE POLICY few ON secured USING (n <= 4);
    CREATE VIEW shown AS TABLE secured; ALTER VIEW shown OWNER TO reader; GRANT SELECT ON plain, secured TO reader`,
  );
  const operation = await run(id);
  const restricted = { isRestricted: true, description: expect.stringContaining('row-level security') };
  expect(operation.results).toMatchObject([
    { table: 'plain', records: 40, portion: null },
    { table: 'secured', records: 4, portion: restricted },
    { table: 'shown', records: 4, portion: restricted },
  ]);
  expect(operation.log.filter(({ message }) => message.includes('row-level security'))).toHaveLength(2);
  expect((await datasetOf(operation, 'secured')).profile.import.notes).toMatchObject([{ kind: 'row_security' }]);
  expect((await run(id, { tables: ['secured'], recordLimit: 2 })).results).toMatchObject([
    { records: 2, portion: restricted },
  ]);
});

test('tables and columns that the account may not read are left out', async () => {
  const id = await storeWith(
    'partly',
    `CREATE TABLE closed (a int); CREATE TABLE staff (id int PRIMARY KEY, pay int, name text);
    INSERT INTO staff VALUES (1, 900, 'Ida'); GRANT SELECT (id, name) ON staff TO reader`,
  );
  const operation = await run(id);
  expect(operation).toMatchObject({ status: 'success', results: [{ table: 'staff' }] });
  const dataset = await datasetOf(operation);
  expect(await cellsOf(dataset)).toEqual([['1', 'Ida']]);
  expect(dataset.profile.import.notes).toMatchObject([{ message: expect.stringMatching(/may not read: pay/) }]);
});

test('a schema with nothing to read is refused with the missing right', async () => {
  await expect(storeWith('shut', 'CREATE TABLE t (a int)')).rejects.toThrow('Grant it SELECT');
  await expect(storeWith('locked', 'REVOKE USAGE ON SCHEMA locked FROM reader')).rejects.toThrow('Grant it USAGE');
});

test('a partition is read on its own only when its parent is not', async () => {
  const id = await storeWith(
    'parts',
    `CREATE SCHEMA other; CREATE TABLE other.parent (n int) PARTITION BY LIST (n); CREATE TABLE apart PARTITION OF other.parent DEFAULT;
    CREATE TABLE whole (n int) PARTITION BY LIST (n); CREATE TABLE within PARTITION OF whole DEFAULT;
    INSERT INTO apart VALUES (1); INSERT INTO whole VALUES (2), (3); GRANT SELECT ON apart, whole, within TO reader`,
  );
  expect((await run(id)).results).toMatchObject([
    { table: 'apart', records: 1 },
    { table: 'whole', records: 2 },
  ]);
});

test('a domain over a domain has the type beneath them', async () => {
  const id = await storeWith(
    'domains',
    `CREATE DOMAIN whole AS numeric(9,0); CREATE DOMAIN count AS whole; CREATE DOMAIN stock AS count;
    CREATE TABLE t (n stock, day date); INSERT INTO t VALUES (5, '2024-01-01'); GRANT SELECT ON t TO reader`,
  );
  expect((await datasetOf(await run(id))).version.declaredTypes).toEqual([
    { column: 'n', declared: 'domains.stock', type: 'integer' },
    { column: 'day', declared: 'date', type: 'date' },
  ]);
});

describe('a private authority', () => {
  test('makes the connection encrypted and checked, and only its certificate is kept', async () => {
    const view =
      'CREATE VIEW v AS SELECT ssl FROM pg_stat_ssl WHERE pid = pg_backend_pid(); GRANT SELECT ON v TO reader';
    const id = await storeWith('encrypted', view, { caCertificate: pem('ours.key') + pem('ours.crt') });
    expect(await cellsOf(await datasetOf(await run(id)))).toEqual([['t']]);
    const stored = (await api.call('datastores.list')).find((datastore) => datastore.id === id);
    expect(stored.connection.caCertificate).toBe(pem('ours.crt').trim());
  });

  test('must be the one that signed the certificate, for the host that was named', async () => {
    await expect(add({ ...connection, tls: 'verify' })).rejects.toThrow('--ca-certificate');
    await expect(add({ ...connection, caCertificate: pem('theirs.crt') })).rejects.toThrow('unable to verify');
    await expect(add({ ...connection, host: 'localhost', caCertificate: pem('ours.crt') })).rejects.toThrow(
      'does not match',
    );
    await expect(add({ ...connection, caCertificate: 'ours.crt' })).rejects.toThrow('must be PEM text');
    await expect(add({ ...connection, tls: 'require', caCertificate: pem('ours.crt') })).rejects.toThrow('is checked');
  });

  test('is a file on the command line', () => {
    const { host, port, database, user } = connection;
    const options = {
      workspace: api.path('workspace'),
      host,
      port,
      database,
      user,
      'password-variable': 'READER_PASSWORD',
    };
    const adding = (name) =>
      assay([
        'datastore',
        'add',
        name,
        ...Object.entries({ ...options, 'ca-certificate': join(folder, `${name}.crt`) }).map(
          ([key, value]) => `--${key}=${value}`,
        ),
      ]);
    expect(adding('ours').status).toBe(0);
    expect(adding('theirs').stderr).toContain('unable to verify');
    expect(adding('absent').stderr).toContain('absent.crt cannot be read');
  });

  test('is taken over HTTP only as the owner has given it', async () => {
    const post = (name) =>
      api.send('POST', '/api/datastores', {
        json: { name, connection: { ...connection, caCertificate: pem(`${name}.crt`) } },
      });
    await add({ ...connection, caCertificate: pem('ours.crt') });
    expect((await post('ours')).status).toBe(201);
    expect((await post('theirs')).status).toBe(403);
  });
});
