import { mkdirSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { operating, sales } from '../support/operating';
import { useServer } from '../support/server';

const api = useServer();
const { send } = api;
const { folder, wait } = operating(api);

test("a profile runs from the reference's body, and its results are read back", async () => {
  const { id } = await folder({ 'a.csv': sales(1, 40), 'b.csv': sales(1, 30) });
  const json = {
    type: 'profile',
    datastore_id: id,
    container_names: ['a.csv'],
    max_records_analyzed_per_partition: 20,
    infer_threshold: 1,
  };
  const started = await send('POST', '/api/operations/run', { json, token: api.tokens.member });
  expect(started.status).toBe(200);
  await wait(started.body);

  const { body } = await send('GET', `/api/operations/${started.body.id}`);
  expect(body).toMatchObject({ total: 1, page: 1, size: 50, pages: 1 });
  const [operation] = body.items;
  expect(operation).toMatchObject({
    type: 'profile',
    result: 'success',
    triggered_by: 'member',
    inference_threshold: 1,
    datastore: { id, store_type: 'dfs' },
    status: { total_containers: 1, containers_analyzed: 1, records_processed: 20, fields_profiled: 3 },
    container_profiles: [{ records_count: 40, records_processed: 20, container: { name: 'a.csv' } }],
  });
  const container = operation.containers[0].id;
  const fields = await send('GET', `/api/containers/${container}/field-profiles`);
  expect(fields.body.items[0]).toMatchObject({ name: 'id', sampling: 0.5, sum: 210, mean: 10.5, distinct_values: 20 });
  const checks = await send('GET', `/api/quality-checks?datastore=${id}`);
  expect(checks.body.total).toBe(operation.status.checks_synchronized);
  expect(checks.body.items).toContainEqual(
    expect.objectContaining({ rule_type: 'notNull', fields: ['id'], inferred: true }),
  );

  const check = { container_id: container, rule_type: 'between', fields: ['id'], properties: { min: 1, max: 5 } };
  expect((await send('POST', '/api/quality-checks', { json: check })).status).toBe(201);
  await send('PATCH', `/api/containers/${container}`, { json: { tags: ['x'] } });
  const scan = await send('POST', '/api/operations/run', {
    json: { type: 'scan', datastore_id: id, container_tags: ['x'] },
  });
  expect((await wait(scan.body)).counts).toMatchObject({ tables: 1, checksFailed: 1 });

  for (const action of ['abort', 'run'])
    expect((await send('PUT', `/api/operations/${action}/${operation.id}`)).status).toBe(409);
  await wait((await send('PUT', `/api/operations/rerun/${operation.id}`)).body);
  expect((await send('DELETE', `/api/operations/${operation.id}`)).status).toBe(204);
  expect((await send('GET', `/api/operations/${operation.id}`)).status).toBe(404);
  expect((await send('GET', `/api/operations?datastore=${id}&operation_type=profile`)).body.total).toBe(1);
});

test('a schedule takes a crontab, and a malformed one gets a 400 that says why', async () => {
  const { id } = await folder({ 'a.csv': sales(1, 3) });
  const json = {
    type: 'profile',
    name: 'Nightly',
    datastore_id: String(id),
    container_names: [],
    max_records_analyzed_per_partition: null,
    infer_constraints: 5,
  };
  const post = (crontab) => send('POST', '/api/operations/schedule', { json: { ...json, crontab } });
  expect(await post('00 00 /1 *')).toMatchObject({
    status: 400,
    body: { message: expect.stringMatching(/^crontab: .*needs 5 fields, and has 4/) },
  });
  const { body } = await post('00 00 */1 * *');
  expect(body).toMatchObject({ name: 'Nightly', inference_threshold: 5 });
  expect(body.next_runs[0]).toMatch(/T00:00:00/);
  expect((await send('DELETE', `/api/operations/schedule/${body.id}`)).status).toBe(204);
  expect((await send('GET', '/api/operations/schedule')).body.total).toBe(0);
});

test('only an admin adds a datastore, and only within what the owner has added', async () => {
  const store = await folder({});
  const [inner, outside] = [join(store.path, 'inner'), dirname(api.write('a\n1\n'))];
  mkdirSync(inner);
  symlinkSync(outside, join(store.path, 'link'));
  const post = async (connection, token = api.tokens.admin) =>
    (await send('POST', '/api/datastores', { token, json: { name: 'Inner', connection } })).status;
  for (const path of [outside, join(store.path, 'link'), `${store.path}/..`])
    expect(await post({ kind: 'folder', path })).toBe(403);
  const port = Number(new URL(api.url).port);
  expect(
    await post({
      kind: 'postgres',
      host: '127.0.0.1',
      port,
      database: 'a',
      user: 'a',
      passwordVariable: 'ASSAY_TEST_UNSET',
    }),
  ).toBe(403);
  expect(await post({ kind: 'folder', path: inner }, api.tokens.member)).toBe(403);
  expect(await post({ kind: 'folder', path: inner })).toBe(201);
  const moved = await send('PATCH', `/api/datastores/${store.id}`, {
    json: { connection: { kind: 'folder', path: outside } },
  });
  expect(moved.status).toBe(403);
  expect((await send('GET', '/api/datastores', { token: api.tokens.member })).text).not.toContain(store.path);
});
