import { describe, expect, test, vi } from 'vitest';
import { openAssay } from '../../src-main/procedures/assay';
import { startServer } from '../../src-main/rest/server';
import { resources } from '../support/assay';
import { contacts, eventsOf, piping } from '../support/channels';
import { basic, useServer } from '../support/server';

let ahead = 0;
const api = useServer({ clock: () => Date.now() + ahead });
const { create, run, post, listen, get } = piping(api);

const asMember = { token: null, headers: { authorization: basic('member') } };
const logIn = async (name) =>
  (await api.send('POST', `/channel/v1/${name}/login`, asMember)).headers.get(
    'X-TIBCO-HCA-Data-Channel-Server-API-Token',
  );
const processed = (name, count) =>
  vi.waitFor(async () => expect((await get(name)).counts.processed).toBe(count), 20_000);
const long = 'waitTimeMilliseconds=50000';

describe('sources and sinks', () => {
  test('a client logs in, sends or listens, and logs out', async () => {
    await run({ name: 'clean', source: 'raw', sink: 'tidy' });
    const [sender, reader] = [{ token: await logIn('raw') }, { token: await logIn('tidy') }];
    const events = await listen('tidy', reader);
    const sent = await post('raw', [{ email: 'A@Example.com' }, { email: 'two\n\nlines' }], '', sender);
    expect(sent.body).toEqual({ records: 2, pipelines: ['clean'] });
    expect(await events.record()).toMatchObject({ email: 'a@example.com', _quality: { pipeline: 'clean' } });
    expect((await events.record()).email).toBe('two\n\nlines');

    expect((await api.send('POST', '/channel/v1/tidy/logout', reader)).status).toBe(200);
    expect(await events.ending()).toBe('logged_out');
    expect((await post('raw', [{}], '', reader)).status).toBe(401);
    expect((await post('raw', [{}], '', sender)).status).toBe(200);
    expect((await post('raw', [{}], '', asMember)).status).toBe(200);
  });

  test('a login needs the right password, and a channel that is there', async () => {
    const name = await run();
    const status = async (name, options) => (await api.send('POST', `/channel/v1/${name}/login`, options)).status;
    expect(await status(name, { token: null, headers: { authorization: basic('member', 'wrong') } })).toBe(401);
    expect(await status(name, { token: await logIn(name) })).toBe(401);
    expect(await status('nowhere', asMember)).toBe(404);
  });

  test('a source feeds each of its running pipelines or none, and answers 500 if none runs', async () => {
    await create({ name: 'idle', source: 'shared', sink: 'merged' });
    expect((await post('shared', [{}])).status).toBe(500);
    await run({ name: 'a', source: 'shared', sink: 'merged' });
    const schema = contacts.schema.map((field) => ({ ...field, required: true }));
    await run({ name: 'b', source: 'shared', sink: 'merged', steps: [], schema });
    const events = await listen('merged');
    expect((await post('shared', [{ id: 1 }])).body.message).toBe(
      'Record 1 does not fit the pipeline b: email is required.',
    );
    await post('shared', [{ id: 2, email: 'A@example.com' }]);
    const seen = [await events.record(), await events.record()];
    expect(seen.map(({ id, email, _quality }) => `${_quality.pipeline} ${id} ${email}`).sort()).toEqual([
      'a 2 a@example.com',
      'b 2 A@example.com',
    ]);
    expect((await post('merged', [{}])).status).toBe(405);
    expect((await api.send('GET', '/channel/v1/shared/data')).status).toBe(405);
    await events.close();
    await vi.waitFor(async () => expect((await get('a')).listeners).toBe(0), 20_000);
  });

  test('a listener that does not read is ended with the reason, and another misses nothing', async () => {
    await run({ source: 'flood', sink: 'drain', steps: [] });
    const [slow, quick] = [await api.open('GET', '/channel/v1/drain/data'), await listen('drain')];
    const [total, email] = [80, 'a'.repeat(500_000)];
    for (let id = 0; id < total; id++) {
      await post('flood', { id, email });
      expect((await quick.record()).id).toBe(id);
    }
    const events = eventsOf(slow);
    const ids = [];
    let last;
    while ((last = await events.next()).event === 'message') ids.push(JSON.parse(last.data).id);
    expect(JSON.parse(last.data).reason).toBe('too_slow');
    expect(ids.length).toBeLessThan(total);
    expect(ids).toEqual([...ids.keys()]);
    await quick.close();
  });

  test('a stream ends when its key is revoked, or its channel goes', async () => {
    const name = await run({ source: 'here', sink: 'there' });
    const [byKey, byUser] = [await listen('there', { token: await api.key('channels') }), await listen('there')];
    for (const { id } of await api.call('keys.list')) await api.call('keys.revoke', { keyId: id });
    await post('here', { id: 1 });
    expect(await byKey.ending()).toBe('unauthorized');
    expect((await byUser.record()).id).toBe(1);
    await api.send('DELETE', `/api/pipelines/${name}`);
    expect(await byUser.ending()).toBe('channel_removed');
  });

  test('a stream ends when the server stops', async () => {
    const assay = await openAssay({ resources });
    await assay.call('pipelines.save', { definition: { name: 'one', sink: 'out', ...contacts } });
    const { secret } = await assay.call('keys.create', { name: 'script', scopes: ['channels'] });
    const server = await startServer(assay, { port: 0 });
    const headers = { authorization: `Bearer ${secret}` };
    const ending = eventsOf(await fetch(`${server.url}/channel/v1/out/data`, { headers })).ending();
    await server.stop();
    expect(await ending).toBe('server_stopped');
    await assay.close();
  });

  test('many records make one announcement of the counts', async () => {
    await run({ source: 'busy', steps: [] });
    const channels = await api.assay.channels();
    let announced = 0;
    const stop = api.assay.listen(({ type }) => type === 'pipelines' && announced++);
    // None of this leaves the turn of the event loop, so no timer can come between.
    for (let id = 0; id < 100; id++) await channels.send('busy', `{"id":${id}}`);
    await vi.waitFor(() => expect(announced).toBeGreaterThan(0), 20_000);
    stop();
    expect(announced).toBe(1);
  });
});

describe('requests', () => {
  test('requests at the same time each get their own record', async () => {
    const name = await run({ steps: [{ rule: 'minLength', fields: ['email'], params: { value: 20 } }] });
    const ids = [...Array(40).keys()];
    const answers = await Promise.all(ids.map((id) => post(name, { id, email: 'a'.repeat(id + 1) }, `?${long}`)));
    expect(answers.map(({ body }) => body.map(({ id, _quality }) => [id, _quality.tag_category]))).toEqual(
      ids.map((id) => [[id, id < 19 ? 'INVALID' : 'VALID']]),
    );
  });

  test('an identifier must be there, and the parameters above 0', async () => {
    const name = await run();
    expect((await post(name, { email: 'a' })).body.message).toMatch(/id is required, as the request identifier/);
    for (const parameter of ['expectedResponseRecords', 'waitTimeMilliseconds']) {
      const { status, body } = await post(name, { id: 1 }, `?${parameter}=0`);
      expect([status, body.message]).toEqual([400, expect.stringContaining(parameter)]);
    }
  });

  test('when the time is up, the answer is what there is', async () => {
    const { status, body } = await post(
      await run({ steps: [] }),
      { id: 1 },
      '?expectedResponseRecords=2&waitTimeMilliseconds=20',
    );
    expect([status, body.length]).toEqual([200, 1]);
  });

  test('a request holds its identifier, and gathers the records that have it', async () => {
    const name = await run({ source: 'late' });
    const waiting = post(name, '{"id":9007199254740993,"email":"first"}', `?expectedResponseRecords=2&${long}`);
    await processed(name, 1);
    expect((await post(name, '{"id":9007199254740993.0}')).status).toBe(409);
    expect((await post(name, '{"id":9007199254740992}')).status).toBe(200);
    await post('late', '[{"id":9007199254740992,"email":"other"},{"id":9007199254740993,"email":"second"}]');
    expect((await waiting).body.map(({ email }) => email)).toEqual(['first', 'second']);
    expect((await post(name, '{"id":9007199254740993}')).status).toBe(200);
  });

  test('a client that gives up frees its identifier, and one whose pipeline stops gets 404', async () => {
    const name = await run();
    const [query, leaving] = [`?expectedResponseRecords=2&${long}`, new AbortController()];
    const abandoned = post(name, { id: 1 }, query, { signal: leaving.signal }).catch(() => {});
    const waiting = post(name, { id: 2 }, query);
    await processed(name, 2);
    leaving.abort();
    await abandoned;
    await vi.waitFor(async () => expect((await post(name, { id: 1 })).status).toBe(200), 20_000);
    await api.send('POST', `/api/pipelines/${name}/stop`);
    expect((await waiting).status).toBe(404);
  });
});

test('an idle stream ends when its token expires', async () => {
  await run({ sink: 'quiet' });
  const events = await listen('quiet', { token: await logIn('quiet') });
  ahead = 3601_000;
  expect(await events.ending()).toBe('unauthorized');
  ahead = 0;
});
