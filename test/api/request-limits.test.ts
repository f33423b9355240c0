import { expect, onTestFinished, test, vi } from 'vitest';
import { transport } from '../../src-main/rest/browser/transport';
import { scripting } from '../support/scripting';
import { useServer } from '../support/server';

const api = useServer({ more: [transport] });
const { v1, upload } = scripting(api);
const many = (count, text) => `[${`${text},`.repeat(count - 1)}${text}]`;
const refusal = (named) => ({ status: 413, text: expect.stringContaining(named) });

async function tester(name, countInputs) {
  const inputs = Array.from({ length: countInputs }, (_, index) => ({ name: `in_${index}`, dataType: 'STRING' }));
  const { urn } = (await api.send('POST', '/data-quality/v1/rules', { json: { name, inputs } })).body;
  return (records) => api.send('POST', `/data-quality/v1/rules/${urn}/test`, { body: `{"records":${records}}` });
}

test('a rule test takes 100,000 records, and no more', async () => {
  const testOn = await tester('narrow', 1);
  expect((await testOn(many(100_000, '{}'))).body.results).toHaveLength(100_000);
  for (const count of [100_001, 2_000_000])
    expect(await testOn(many(count, '{}'))).toMatchObject(refusal('100,000 records'));
}, 60_000);

test('the inputs that a record leaves out count as its values', async () => {
  const testOn = await tester('wide', 100);
  expect(await testOn(many(5001, '{}'))).toMatchObject(refusal('5,000 records for this rule'));
});

test('a transaction takes 100,000 records, and no more', async () => {
  const cleanse = (body) => v1('POST', '/cleanseRecords?ruleId=cleanse_email', { body });
  expect((await cleanse('a\n'.repeat(100_000))).body.response.split('\n')).toHaveLength(100_000);
  for (const body of [
    'a\n'.repeat(100_001),
    'a\n'.repeat(2 ** 23),
    '\r'.repeat(2 ** 24),
    ','.repeat(2 ** 24),
    many(2e6, '{}'),
  ])
    expect(await cleanse(body)).toMatchObject(refusal('100,000 records'));
}, 60_000);

test('every route that reads JSON refuses too many values before it parses them', async () => {
  const body = many(500_001, '0');
  const taking = api.routes.filter(
    ({ method, url }) => /^P/.test(method) && !/upload|\/auth$|cleanseRecords|^\/channel/.test(url),
  );
  expect(taking.length).toBeGreaterThan(30);
  for (const { method, url } of taking)
    expect([url, await api.send(method, url.replace(/:\w+/g, 'x'), { body })]).toMatchObject([
      url,
      refusal('500,000 values'),
    ]);
}, 60_000);

test('commas and brackets within a text are not values', async () => {
  const json = [{ in_text: '\\",[{'.repeat(500_000) }];
  expect((await v1('POST', '/cleanseRecords?ruleId=cleanse_text', { json })).status).toBe(200);
});

test('deep nesting is refused wherever it stands', async () => {
  const body = `{"matches":[{"ruleId":"notNull","params":{"a":${'['.repeat(20_000)}${']'.repeat(20_000)}}}]}`;
  const answer = await v1('POST', `/${await upload()}/butler`, { body });
  expect(answer.body).toMatchObject({
    code: 400,
    message: expect.stringContaining('matches: may be nested at most 64'),
  });
});

test('a route that does not exist reads no body', async () => {
  const request = { token: null, body: '{', headers: { 'content-type': 'application/json' } };
  expect((await api.send('POST', '/nowhere', request)).status).toBe(404);
  expect((await v1('POST', '/no/where/at/all', request)).body).toMatchObject({ code: 404, status: 'NOT_FOUND' });
});

test.each([
  ['profile/numerics', many(10_001, '"age"')],
  ['profileWithOptions', many(10_001, '{"id":"age"}')],
  ['butler', `{"matches":${many(10_001, '{"ruleId":"notNull"}')}}`],
])('%s refuses a list that is longer than any table is wide', async (route, body) => {
  const answer = await v1('POST', `/${await upload()}/${route}`, { body });
  expect(answer.body).toMatchObject({ code: 400, message: expect.stringContaining('10000') });
});

test('a pipeline gives up on a request whose steps take too long', async () => {
  const steps = [{ rule: 'cleanse_text', fields: ['id'] }];
  await api.call('pipelines.save', {
    definition: { name: 'slow', schema: [{ name: 'id', type: 'string' }], steps, source: 'in' },
  });
  await api.call('pipelines.start', { pipelineId: 'slow' });
  const channels = await api.assay.channels();
  let time = 0;
  const clock = vi.spyOn(performance, 'now').mockImplementation(() => (time += 61_000));
  onTestFinished(() => clock.mockRestore());
  await expect(channels.send('in', '{"id":"a"}')).rejects.toMatchObject({ code: 'limit_exceeded' });
});
