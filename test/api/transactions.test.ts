import { expect, test } from 'vitest';
import { useServer } from '../support/server';

const api = useServer();
const cleanse = async (ruleId, body, type) =>
  (
    await api.send('POST', `/api/v1/cleanseRecords?ruleId=${ruleId}`, {
      body,
      headers: type && { 'content-type': type },
    })
  ).body;
const lastCells = (csv) => csv.split('\n').map((line) => line.split(',').at(-1));

test('CSV is answered with CSV, a row for each line, and only counted', async () => {
  const body = await cleanse('cleanse_email', 'a@EXAMPLE.com\r\n\nb@example.com\rnobody\n', 'text/csv');
  expect(body).toMatchObject({ status: 'OK', code: 200, responsetype: 'java.lang.String' });
  expect(body.response).toMatch(/^a@example\.com,/);
  expect(lastCells(body.response)).toEqual(['CLEANSED', 'MISSING', 'VALID', 'INVALID']);
  expect(await api.call('records.counts')).toMatchObject([{ requestedBy: 'admin', countRecords: 4, countInvalid: 1 }]);
  expect(await api.call('datasets.list')).toEqual([]);
});

test('values follow the order of the inputs, and quoted ones keep their line ends', async () => {
  const { response } = await cleanse('compare_pair_text_values_lt', 'a,b\n\nb,"a,"\n"a\r\n","a\n"\n');
  expect(lastCells(response)).toEqual(['VALID', 'INVALID', 'INVALID']);
});

test.each(['application/json', 'text/plain'])('JSON sent as %s is answered with objects', async (type) => {
  const { response } = await cleanse('cleanse_email', '[{"in_email": "a@EXAMPLE.com"}, {"in_email": null},]', type);
  expect(response).toMatchObject([
    { out_email: 'a@example.com', tag_category: 'CLEANSED' },
    { tag_category: 'MISSING' },
  ]);
});

test('a rule that compares records sees only those of its own request', async () => {
  const answers = await Promise.all(['a\na\nb', 'b', 'b'].map((body) => cleanse('unique', body)));
  expect(answers.map(({ response }) => lastCells(response).at(-1))).toEqual(['VALID', 'VALID', 'VALID']);
  expect(lastCells(answers[0].response)[1]).toBe('INVALID');
});

test('a JSON number keeps all its digits', async () => {
  const body = '[{"in_value_a": 9007199254740993, "in_value_b": 9007199254740992}]';
  expect((await cleanse('compare_pair_int_values_eq', body)).response).toMatchObject([{ tag_category: 'INVALID' }]);
});

test.each([
  ['nope', 'a', 404, 'nope'],
  ['', 'a', 400, 'ruleId'],
  ['cleanse_email', '', 400, 'body'],
  ['cleanse_email', 'a,b', 400, 'Record 1'],
  ['cleanse_email', 'a\n"b', 400, 'Record 2'],
  ['cleanse_email', '[{"email": "a"}]', 400, 'in_email'],
  ['cleanse_email', Buffer.from([0x61, 0xe9, 0x40]), 400, 'charset'],
])('the rule %j with %j is refused', async (ruleId, body, code, named) => {
  expect(await cleanse(ruleId, body)).toMatchObject({ code, message: expect.stringContaining(named) });
});

test('a large batch keeps its order in either form, and names a bad record by its number', async () => {
  const post = async (request) => (await api.send('POST', '/api/v1/cleanseRecords?ruleId=cleanse_email', request)).body;
  const emails = Array.from({ length: 1201 }, (_, row) => `user${row}@example.com`);
  const json = emails.map((in_email) => ({ in_email }));
  expect((await post({ json })).response.map(({ out_email }) => out_email)).toEqual(emails);
  const { response } = await post({ body: emails.join('\n') });
  expect(response.split('\n').map((line) => line.split(',')[0])).toEqual(emails);
  expect((await post({ json: [...json, { mail: '' }] })).message).toMatch(/^Record 1202 /);
  expect((await post({ json: [] })).response).toEqual([]);
});
