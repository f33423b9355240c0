import { expect, test } from 'vitest';
import { operating, sales } from '../support/operating';
import { useServer } from '../support/server';

const api = useServer();
const { send } = api;
const { folder, wait } = operating(api);

async function run(request) {
  const { id } = await wait((await send('POST', '/api/operations/run', request)).body);
  return (await send('GET', `/api/operations/${id}`)).body.items[0];
}
const runOn = ({ id }, type, more = {}) => run({ json: { type, datastore_id: id, ...more } });

test("a container gives its profile, which goes back when a profile's operation is deleted", async () => {
  const store = await folder({ 'a.csv': sales(1, 40) });
  const { containers, status } = await runOn(store, 'profile');
  const container = async () => (await send('GET', `/api/containers/${containers[0].id}`)).body;
  store.put('a.csv', `${sales(1, 9)}10,,\n${sales(11, 50).replace(/^.*\n/, '')}`);
  const second = await runOn(store, 'profile', { max_records_analyzed_per_partition: 10, inference_threshold: 0 });
  expect(await container()).toMatchObject({
    name: 'a.csv',
    container_type: 'file',
    datastore: { id: store.id },
    profile_id: second.container_profiles[0].id,
    sampling: 0.2,
    completeness: 28 / 30,
    records_count: 50,
    records_processed: 10,
    fields_count: 3,
    checks_count: status.checks_synchronized,
    quality_score: null,
    verdict: { status: 'not_checked' },
    volume_over_time: [{ records_count: 40 }, { records_count: 50 }],
  });
  await send('DELETE', `/api/operations/${second.id}`);
  expect(await container()).toMatchObject({ sampling: 1, completeness: 1, volume_over_time: [{ records_count: 40 }] });
  expect((await send('GET', `/api/containers/${crypto.randomUUID()}`)).status).toBe(404);
});

test('a scan has a verdict, and a profile lists the changes that it holds back until they are accepted', async () => {
  const store = await folder({ 'a.csv': sales(1, 40) });
  await runOn(store, 'profile', { inference_threshold: 0 });
  expect(await runOn(store, 'scan')).toMatchObject({ result: 'warning', verdict: { status: 'not_checked' } });
  await runOn(store, 'profile');
  store.put('a.csv', sales(1, 40).replaceAll('.5\n', '00.5\n'));
  expect(await runOn(store, 'scan')).toMatchObject({
    result: 'success',
    verdict: { status: 'failed' },
    container_profiles: [{ verdict: { status: 'failed' } }],
  });

  const profile = await runOn(store, 'profile');
  expect(profile.status).toMatchObject({ checks_changed: 0, changes_suggested: 1, checks_failed: 1 });
  const [change] = profile.container_profiles[0].check_changes;
  expect(change).toMatchObject({ action: 'suggested', failing: true });
  const { items } = (await send('GET', `/api/quality-checks?datastore=${store.id}&status=draft`)).body;
  expect(items).toMatchObject([{ replaces: { id: change.check_id, failing: true, differences: change.differences } }]);
  await send('PATCH', `/api/quality-checks/${items[0].id}`, { json: { status: 'active' } });
  expect((await runOn(store, 'scan')).verdict.status).toBe('passed');
});

test.each(['9007199254740993', '"9007199254740993"'])('a batch threshold written as %s is exact', async (written) => {
  const store = await folder({ 'a.csv': 'batch\n9007199254740992\n9007199254740993\n9007199254740994\n' });
  const { containers } = await runOn(store, 'profile');
  await send('PATCH', `/api/containers/${containers[0].id}`, { json: { incremental_field_name: 'batch' } });
  const fields = `"type": "profile", "datastore_id": ${store.id}, "greater_than_batch": ${written}`;
  expect(await run({ body: `{${fields}}` })).toMatchObject({
    greater_than_batch: '9007199254740993',
    status: { records_processed: 1 },
  });
  await send('POST', '/api/operations/schedule', { body: `{${fields}, "name": "a", "crontab": "0 0 * * *"}` });
  expect((await send('GET', '/api/operations/schedule')).body.items.at(-1).greater_than_batch).toBe('9007199254740993');
});
