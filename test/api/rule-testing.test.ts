import { expect, test } from 'vitest';
import { useServer } from '../support/server';

const api = useServer();
const send = (method, path, json, request) => api.send(method, `/data-quality/v1/rules${path}`, { json, ...request });
const urn = (kind) => expect.stringMatching(new RegExp(`^urn:ata:assay:data-quality:${kind}:[\\da-f-]{36}$`));
const whole = (name) => ({ name, dataType: 'INTEGER' });
const invalidWhen = (when) => [{ name: 'wrong', when, result: 'INVALID' }];

let made = 0;
async function create(rule) {
  const definition = { name: `rule_${++made}`, inputs: [whole('n')], conditions: invalidWhen('n > 10'), ...rule };
  const { status, body } = await send('POST', '', definition);
  expect([status, body.urn]).toEqual([201, urn('rule')]);
  return { ...body, at: `/${body.urn}` };
}
const resultsOf = async ({ at }, json) =>
  (await send('POST', `${at}/test`, json)).body.results.map((row) => row.result);
const records = (...values) => values.map((n) => ({ n }));

test('a test gives a result for each row, with its URNs, and stores nothing', async () => {
  const rule = await create({ parameters: [whole('most')], conditions: invalidWhen('n > most') });
  const stored = () => Promise.all(['rules.list', 'jobs.list', 'records.counts'].map((name) => api.call(name)));
  const before = await stored();
  const json = { records: records('6', '5'), parameterValues: { most: '5' } };
  const { body } = await send('POST', `${rule.at}/test`, json, { token: api.tokens.member });
  const dimensionResultUrn = urn('dq-dimension-result');
  expect(body.results).toMatchObject([
    { outcome: 'CONDITION_MATCHED', conditionUrn: urn('rule-condition'), dimensionResultUrn, result: 'INVALID' },
    { outcome: 'FALLBACK', conditionUrn: null, dimensionResultUrn, result: 'VALID' },
  ]);
  expect(body.results[0].conditionUrn).toBe(rule.conditionUrns[0]);
  expect(body.results[0].dimensionResultUrn).not.toBe(body.results[1].dimensionResultUrn);
  const elsewhere = `/api/data-quality/v1/rules/${encodeURIComponent(rule.urn.replace('assay', 'acme-corp'))}/test`;
  expect((await api.send('POST', elsewhere, { json })).body).toEqual(body);
  expect(await resultsOf(rule, { records: records('6') })).toEqual(['VALID']);
  expect(await stored()).toEqual(before);
});

test('the draft is tested ahead of the published form', async () => {
  const rule = await create();
  const headers = { 'content-type': 'application/json' };
  expect((await send('POST', `${rule.at}/publish`, undefined, { headers })).body.status).toBe('PUBLISHED');
  expect(await resultsOf(rule, { records: records('7') })).toEqual(['VALID']);
  const read = (await send('GET', rule.at)).body;
  expect((await send('PUT', rule.at, { ...read, conditions: invalidWhen('n > 5') })).body.status).toBe('DRAFT');
  expect(await resultsOf(rule, { records: records('7') })).toEqual(['INVALID']);
  const judged = await api.send('POST', `/api/v1/cleanseRecords?ruleId=${rule.name}`, { json: records('7') });
  expect(judged.body.response).toMatchObject([{ tag_category: 'VALID' }]);
  expect((await send('GET', '')).body.data.map((each) => each.urn)).toContain(rule.urn);
  expect((await send('DELETE', rule.at)).status).toBe(204);
  expect((await send('GET', rule.at)).status).toBe(404);
});

test('each row of an aggregation gets the result of its group', async () => {
  const rule = await create({
    kind: 'AGGREGATION',
    inputs: [whole('n'), whole('team')],
    groupByInputs: ['team'],
    conditions: invalidWhen('sum(n) > 10'),
  });
  const rows = ['1', '2', '1'].map((team) => ({ n: '6', team }));
  expect(await resultsOf(rule, { records: rows })).toEqual(['INVALID', 'VALID', 'INVALID']);
});

test('a cross-table rule answers for the parent rows, and needs its join', async () => {
  const rule = await create({
    kind: 'CROSS_TABLE',
    joinedInputs: [whole('part')],
    conditions: invalidWhen('sum(part) <> n'),
  });
  const json = {
    records: ['a', 'b'].map((id) => ({ id, n: '4' })),
    joinedRecords: ['a', 'a', 'b'].map((parent) => ({ parent, part: '2' })),
  };
  const join = { parentKey: 'id', joinedKey: 'parent' };
  expect(await resultsOf(rule, { ...json, join })).toEqual(['VALID', 'INVALID']);
  expect((await send('POST', `${rule.at}/test`, json)).status).toBe(400);
});

test('a row that cannot be evaluated is an ERROR by itself', async () => {
  const rule = await create({ conditions: invalidWhen('10 / n > 2') });
  const { results } = (await send('POST', `${rule.at}/test`, { records: records('1', '0', '10') })).body;
  expect(results.map(({ outcome }) => outcome)).toEqual(['CONDITION_MATCHED', 'ERROR', 'FALLBACK']);
});

test('a malformed request is a 400 that names its field', async () => {
  const { at } = await create({ parameters: [whole('most')] });
  for (const [json, named] of [
    [{ records: records('1', 'abc') }, 'records.1.n'],
    [{ records: [{ other: '1' }] }, 'other'],
    [{ records: [], parameterValues: { least: '1' } }, 'least'],
    [{ records: [], parameterValues: { most: 'x' } }, 'parameterValues.most'],
    [{}, 'records'],
  ]) {
    const { status, body } = await send('POST', `${at}/test`, json);
    expect([status, body.message]).toEqual([400, expect.stringContaining(named)]);
  }
  expect((await send('POST', '/urn:other/test', { records: [] })).body.message).toContain('ruleUrn');
});

test('a draft that does not compile is saved, but neither tested nor published', async () => {
  const { at } = await create({ conditions: invalidWhen('n >') });
  expect((await send('POST', `${at}/test`, { records: records('1') })).status).toBe(409);
  expect((await send('POST', `${at}/publish`)).status).toBe(409);
  expect((await send('DELETE', at, undefined, { token: api.tokens.member })).status).toBe(403);
});

test('a field that is null is left out', async () => {
  const json = { records: records('11', null), parameterValues: null, joinedRecords: null, join: null };
  expect(await resultsOf(await create(), json)).toEqual(['INVALID', 'VALID']);
});
