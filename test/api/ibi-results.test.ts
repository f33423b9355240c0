import { expect, test } from 'vitest';
import { scripting } from '../support/scripting';
import { useServer } from '../support/server';

const api = useServer();
const { v1, upload } = scripting(api);

test('any positive businessImpact weighs its column', async () => {
  const id = await upload('full,half\nx,x\ny,\n', { hasHeader: true });
  const json = [
    { id: 'full', businessImpact: 7 },
    { id: 'half', businessImpact: '3' },
  ];
  const { response } = (await v1('POST', `/${id}/profileWithOptions`, { json })).body;
  expect(response.profileScore).toBeCloseTo((7 * 100 + 3 * 50) / 10);
});

test.each([
  ['correlations', 'correlations?correlation=pearson'],
  ['kmeans', 'clustering/kmeans?clusters=2'],
])(
  'the %s from before a deduplication can be downloaded, as stale',
  async (artifact, route) => {
    const id = await upload();
    const downloaded = async () => [(await v1('GET', `/${id}/${artifact}/export`)).body.response].flat()[0];
    const run = () => v1('POST', `/${id}/${route}`, { json: ['age', 'billed'] });
    await run();
    await v1('POST', `/${id}/deduplicate`);
    expect(await downloaded()).toMatchObject({ count: 5, stale: true, svg: expect.stringContaining('<svg') });
    await run();
    expect(await downloaded()).toMatchObject({ count: 4, stale: false });
  },
  60_000,
);

test('an analysis and its summary lead with the verdict', async () => {
  const json = { matches: [{ ruleId: 'cleanse_email', inputMap: { in_email: 'email' } }] };
  const { message, response } = (await v1('POST', `/${await upload()}/butler`, { json })).body;
  for (const summary of [response, (await v1('GET', `/valet/analyze/${message}/summary/export`)).body])
    expect(Object.entries(summary)[0]).toMatchObject(['verdict', { status: 'failed' }]);
});

test('the counts of transactions are served by rule and caller', async () => {
  const cleanse = (ruleId, body, token) => v1('POST', `/cleanseRecords?ruleId=${ruleId}`, { body, token });
  await cleanse('cleanse_email', 'a@example.com\nnobody');
  await cleanse('cleanse_email', 'A@EXAMPLE.COM');
  await cleanse('notNull', 'a', api.tokens.member);
  const counts = async (query) =>
    (await v1('GET', `/watchdog_dqstats_trans_dtl${query}`, { token: await api.key('read') })).body.response;
  expect(await counts('')).toMatchObject([
    {
      rule: 'cleanse_email',
      requestedBy: 'admin',
      countRequests: 2,
      countRecords: 3,
      countCleansed: 1,
      countInvalid: 1,
    },
    { rule: 'notNull', requestedBy: 'member', countValid: 1 },
  ]);
  expect(await counts('?limit=1&offset=1')).toMatchObject([{ rule: 'notNull' }]);
});
