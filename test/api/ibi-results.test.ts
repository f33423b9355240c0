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

const wrong = ['unknown', 'ask Sam', '12', 'x@', 'see notes'];
const padded = (row, digits) => String(row).padStart(digits, '0');

test.each([
  ['email', (row) => `user${row}@example.com`, 'cleanse_email'],
  ['Contact E-Mail', (row) => `user${row}@example.com`, 'cleanse_email'],
  ['phone', (row) => `(415) 555-${padded(row, 4)}`, 'cleanse_usa_phone'],
  ['mobile', (row) => `+44 7700 90${padded(row, 4)}`, 'cleanse_phone'],
  ['ssn', (row) => `123-45-${padded(row + 1, 4)}`, 'cleanse_ssn'],
  ['website', (row) => `https://example.com/${row}`, 'cleanse_url'],
  ['zip', (row) => `94${padded(row, 3)}`, 'cleanse_usa_zip'],
  ['state', (row) => ['CA', 'Texas', 'NY'][row % 3], 'cleanse_usa_state'],
  ['country', (row) => ['France', 'DE', 'Spain'][row % 3], 'cleanse_country'],
  ['iban', () => 'DE89370400440532013000', 'cleanse_iban'],
  ['card_number', () => '4111 1111 1111 1111', 'cleanse_payment_card'],
  ['order_date', (row) => `2024-03-${10 + (row % 19)}`, 'cleanse_date'],
  ['price', (row) => `${row}.50`, 'cleanse_number'],
  ['state', () => 'OK', undefined],
  ['email_status', () => 'sent', undefined],
])('a column named %s, half of it wrong, is matched (%#)', async (name, valueAt, rule) => {
  const lines = Array.from({ length: 60 }, (_, row) => `${row},${row % 2 ? wrong[row % 5] : valueAt(row)}\n`);
  const id = await upload(`n,${name}\n${lines.join('')}`, { hasHeader: true });
  expect((await v1('GET', `/${id}/profilematch/all`)).body.response[1].suggestedRule?.ruleId).toBe(rule);
});
