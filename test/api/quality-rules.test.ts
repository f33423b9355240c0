import { afterEach, expect, test } from 'vitest';
import { scripting } from '../support/scripting';
import { useServer } from '../support/server';

const api = useServer();
const { v1, upload, status } = scripting(api);
const send = (method, path, json, token) => api.send(method, `/api/quality-rules${path}`, { json, token });
const report = async (id) => (await api.send('GET', `/api/files/${id}/report`)).body;
const rebuild = async (id) => (await api.send('POST', `/api/files/${id}/report/rebuild`)).body;
const example = {
  name: 'Emails are filled in',
  kind: 'max_null_percent',
  columnName: 'email',
  params: { max: 5 },
  severity: 'error',
};

afterEach(async () => {
  for (const { id } of (await send('GET', '')).body.data) await send('DELETE', `/${id}`);
});

test('all can read, and only admins and keys with rules:write can write', async () => {
  const { status, body: rule } = await send('POST', '', example);
  expect([status, rule]).toMatchObject([201, { ...example, enabled: true }]);
  for (const token of [api.tokens.member, await api.key('read', 'write')]) {
    expect((await send('GET', '', undefined, token)).body).toEqual({ data: [rule] });
    expect((await send('POST', '', example, token)).body.statusCode).toBe(403);
    expect((await send('PATCH', `/${rule.id}`, { enabled: false }, token)).status).toBe(403);
    expect((await send('DELETE', `/${rule.id}`, undefined, token)).status).toBe(403);
  }
  expect((await send('DELETE', `/${rule.id}`, undefined, await api.key('rules:write'))).status).toBe(204);
  expect((await send('DELETE', `/${rule.id}`)).status).toBe(404);
});

test.each([
  [{ name: 'x'.repeat(81) }, 'name'],
  [{ kind: 'notNull' }, 'kind'],
  [{ columnName: undefined }, 'columnName'],
  [{ kind: 'max_duplicate_rows' }, 'columnName'],
  [{ params: { max: 101 } }, 'max'],
  [{ params: {} }, 'max'],
  [{ params: { max: 5, least: 1 } }, 'least'],
  [{ severity: 'fatal' }, 'severity'],
  [{ colour: 'red' }, 'colour'],
])('a rule with %j is refused', async (change, named) => {
  const { body } = await send('POST', '', { ...example, ...change });
  expect(body).toMatchObject({ statusCode: 400, message: expect.stringContaining(named) });
});

test('a change replaces the settings and keeps the rest, but cannot be empty or of the kind', async () => {
  const params = { type: 'integer', maxInconsistentPercent: 5 };
  const { body: rule } = await send('POST', '', { ...example, kind: 'type_is', params, enabled: false });
  const change = { params: { type: 'string' }, severity: 'warning' };
  const { body } = await send('PATCH', `/${rule.id}`, change);
  expect(body).toEqual({ ...rule, ...change, updatedAt: expect.any(String) });
  for (const refused of [{}, undefined, { kind: 'unique' }, { columnName: null }, { params: { max: 1 } }])
    expect((await send('PATCH', `/${rule.id}`, refused)).status).toBe(400);
});

test('a report is there straight after an upload, and keeps its results until it is rebuilt', async () => {
  const rules = [
    example,
    { kind: 'required_column', columnName: 'EMAIL' },
    { kind: 'type_is', columnName: 'age', params: { type: 'number' }, severity: 'warning' },
    { kind: 'min_value', columnName: 'age', params: { min: 18 } },
    { kind: 'max_value', columnName: 'amount', params: { max: 1 } },
    { kind: 'unique', columnName: 'id', severity: 'warning' },
    { kind: 'max_duplicate_rows', params: { max: 1 } },
    { kind: 'required_column', columnName: 'nope', enabled: false },
  ];
  const ids = [];
  for (const rule of rules) ids.push((await send('POST', '', { name: rule.kind, ...rule })).body.id);
  const id = await upload();
  const first = await report(id);
  expect(first).toMatchObject({ status: 'ready', qualityScore: 70 });
  expect(first.ruleResults.map((result) => result.status).join()).toBe(
    'failed,passed,passed,passed,skipped,failed,passed',
  );
  const { params, ...named } = example;
  expect(first.ruleResults[0]).toEqual({ ruleId: ids[0], ...named, status: 'failed', message: expect.any(String) });
  expect((await api.call('notifications.list'))[0].message).toContain(example.name);
  expect(await status(id, 'execute_rules')).toBeUndefined();

  await send('DELETE', `/${ids[0]}`);
  await v1('POST', `/${id}/butler`, {
    json: { matches: [{ ruleId: 'cleanse_email', inputMap: { in_email: 'email' } }] },
  });
  expect(await report(id)).toEqual(first);
  expect(await rebuild(id)).toMatchObject({
    verdict: { status: 'passed', countWarnings: 1 },
    qualityScore: 88,
    ruleResults: first.ruleResults.slice(1),
  });
  for (const rule of ids.slice(1)) await send('DELETE', `/${rule}`);
  expect(await rebuild(id)).toMatchObject({
    status: 'ready',
    verdict: { obstacle: 'no_checks' },
    qualityScore: null,
    ruleResults: [],
  });
  expect((await report('unknown')).statusCode).toBe(404);
});

test("a dataset's own check is out of reach", async () => {
  const specs = [{ rule: 'notNull', columns: ['id'] }];
  const [check] = await api.call('checks.add', { datasetId: await upload(), specs });
  expect((await send('DELETE', `/${check.id}`)).status).toBe(404);
});

test('a field that is null takes its default', async () => {
  const { body } = await send('POST', '', { ...example, kind: 'unique', params: null, severity: null, enabled: null });
  expect(body).toMatchObject({ params: {}, severity: 'error', enabled: true });
});
