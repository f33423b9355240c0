import { exec } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { openAssay } from '../../src-main/procedures/assay';
import { resources, runs } from '../support/assay';
import { contacts, piping } from '../support/channels';
import { useServer } from '../support/server';

const api = useServer();
const { create, run, post, get } = piping(api);

async function publish(definition, ruleId) {
  const { id } = await api.call('rules.save', { ruleId, definition });
  return api.call('rules.publish', { ruleId: id });
}
const rule = (name, dataType, more) => ({ name, inputs: [{ name: 'x', dataType }], ...more });

describe('managing pipelines', () => {
  test('a pipeline is created, started, changed, stopped and deleted over HTTP', async () => {
    const { status, body } = await create({ name: 'life' });
    expect([status, body.running]).toEqual([201, false]);
    expect((await post('life', { id: 1 })).status).toBe(404);
    await api.send('POST', '/api/pipelines/life/start', { headers: { 'content-type': 'application/json' } });
    const emails = ['a@example.com', ' B@example.com', 'C@example.com', 'nobody', null];
    await post(
      'life',
      emails.map((email, id) => ({ id, email })),
    );
    await post('life', { id: 'one' });
    const [listed] = (await api.send('GET', '/api/pipelines')).body;
    expect(listed.counts).toEqual({ processed: 5, valid: 1, cleansed: 2, invalid: 1, missing: 1, refused: 1 });

    const changed = await api.send('PUT', `/api/pipelines/${body.id}`, { json: { ...listed, steps: [] } });
    expect(changed.body).toMatchObject({ id: body.id, running: true, steps: [] });
    expect((await post('life', { id: 1, email: 'A' })).body[0]).toMatchObject({ email: 'A', _quality: { steps: [] } });

    await api.send('POST', '/api/pipelines/life/stop');
    expect((await post('life', { id: 1 })).status).toBe(404);
    expect((await get('life')).counts.processed).toBe(6);
    expect((await api.send('POST', '/api/pipelines/life/start')).body.counts.processed).toBe(0);
    expect((await api.send('DELETE', '/api/pipelines/life')).status).toBe(204);
    expect((await api.send('GET', '/api/pipelines/life')).status).toBe(404);
  });

  test('the example in the manual works', async () => {
    const manual = readFileSync(join(resources, '../docs/channels.md'), 'utf8');
    const script = /```sh\n(.*?)```/s.exec(manual)[1].replace(/^url=.*/, `url=${api.url}`);
    const env = { ...process.env, ASSAY_KEY: await api.key('rules:write', 'channels'), no_proxy: '127.0.0.1' };
    expect((await promisify(exec)(script, { env })).stdout).toContain('[{"id":1,"email":"info@example.com",');
  });

  test('a member may look and send, but not change', async () => {
    const name = await run();
    const member = { token: api.tokens.member };
    expect((await api.send('GET', `/api/pipelines/${name}`, member)).status).toBe(200);
    expect((await post(name, { id: 1 }, '', member)).status).toBe(200);
    expect((await api.send('POST', `/api/pipelines/${name}/stop`, member)).status).toBe(403);
    expect((await post(name, { id: 1 }, '', { token: await api.key('read') })).status).toBe(403);
  });

  const nested = (depth) => (depth === 0 ? { type: 'string' } : { type: 'array', items: nested(depth - 1) });
  const lists = ['a', 'b'].map((name) => ({ name, ...nested(1) }));
  test.each([
    [{ name: 'a/b' }, /^name: /],
    [{ steps: [{ rule: 'nothing', fields: ['id'] }] }, /Step 1: There is no .* rule named nothing/],
    [{ steps: [{ rule: 'unique', fields: ['id'] }] }, /Step 1: unique needs other rows/],
    [{ steps: [{ rule: 'between', fields: ['id'] }] }, /Step 1: .*min/],
    [{ steps: [{ rule: 'cleanse_email', fields: ['id', 'email'] }] }, /takes 1 field/],
    [{ steps: [{ rule: 'notNull', fields: ['phone'] }] }, /steps.0.fields.0: .* phone/],
    [{ schema: lists, steps: [{ rule: 'compare_pair_text_values_eq', fields: ['a[]', 'b[]'] }] }, /different arrays/],
    [{ schema: [{ name: 'id', type: 'array' }] }, /schema.0.items: /],
    [{ schema: [{ name: 'id', ...nested(1500) }] }, /schema: may be nested at most 64/],
    [{ requestIdField: 'phone' }, /^requestIdField: /],
    [{ requestIdField: null }, /no record could reach/],
  ])('a wrong definition is refused with its cause (%#)', async (definition, cause) => {
    const { status, body } = await create(definition);
    expect([status, body.message]).toEqual([400, expect.stringMatching(cause)]);
  });

  test('an address has one role', async () => {
    await create({ name: 'first', source: 'in', sink: 'out' });
    for (const clash of [{ name: 'FIRST' }, { name: 'in' }, { source: 'out' }, { source: 'x', sink: 'x' }])
      expect((await create(clash)).status).toBe(409);
    expect((await create({ source: 'in', sink: 'out' })).status).toBe(201);
  });

  test('a running pipeline is back after a restart, and no record is on disk', async () => {
    const folder = api.path('restarted');
    const ask = async (assay, name) =>
      (await assay.channels()).ask(
        name,
        '{"id":1,"email":"Private.Person@example.com"}',
        { expectedResponseRecords: 1, waitTimeMilliseconds: 30_000 },
        new AbortController().signal,
      );
    const before = await openAssay({ folder, resources });
    for (const name of ['on', 'off']) await before.call('pipelines.save', { definition: { name, ...contacts } });
    await before.call('pipelines.start', { pipelineId: 'on' });
    const answer = await ask(before, 'on');
    await before.close();
    const files = readdirSync(folder, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
    const stored = files.map(({ parentPath, name }) => readFileSync(join(parentPath, name), 'latin1')).join();
    expect([/cleanse_email/.test(stored), /private\.person/i.test(stored)]).toEqual([true, false]);

    const after = await openAssay({ folder, resources });
    expect(await ask(after, 'on')).toEqual(answer);
    await expect(ask(after, 'off')).rejects.toThrow('is stopped');
    await after.close();
  });

  test('a rule cannot vanish, or change its shape, under a pipeline', async () => {
    const below = (name, limit) =>
      rule(name, 'INTEGER', { conditions: [{ name: 'big', when: `x > ${limit}`, result: 'INVALID' }] });
    const { id: ruleId } = await publish(below('small', 10));
    const name = await run({ steps: [{ rule: 'small', fields: ['id'] }] });
    const category = async () => (await post(name, { id: 7 })).body[0]._quality.tag_category;
    expect(await category()).toBe('VALID');
    await publish(below('tiny', 5), ruleId);
    expect([(await get(name)).steps[0].rule, await category()]).toEqual(['tiny', 'INVALID']);

    const wider = { name: 'tiny', inputs: ['x', 'y'].map((name) => ({ name, dataType: 'INTEGER' })) };
    await expect(publish(wider, ruleId)).rejects.toThrow(name);
    await expect(api.call('rules.enable', { name: 'tiny', enabled: false })).rejects.toThrow(name);
    await api.call('pipelines.stop', { pipelineId: name });
    await expect(api.call('rules.delete', { ruleId })).rejects.toThrow(name);
    await publish(wider, ruleId);
    const { status, body } = await api.send('POST', `/api/pipelines/${name}/start`);
    expect([status, body.message]).toEqual([409, 'Step 1: tiny takes 2 fields (x, y), but was given 1.']);
  });

  test('the description of a pipeline refers to nothing that it lacks', async () => {
    const { body } = await api.send('GET', '/openapi.json');
    const text = JSON.stringify([body.paths['/api/pipelines'], body.components]);
    expect(text).toContain('int64');
  });
});

describe('records', () => {
  test('each step sees what those before it cleansed, in objects and arrays too', async () => {
    const lines = [
      { name: 'country', type: 'string' },
      { name: 'price', type: 'double' },
    ];
    const name = await run({
      schema: [
        { name: 'id', type: 'string' },
        { name: 'limits', type: 'object', fields: [{ name: 'price', type: 'double' }] },
        { name: 'lines', type: 'array', items: { type: 'object', fields: lines } },
      ],
      steps: [
        { rule: 'cleanse_country', fields: ['lines[].country'] },
        { rule: 'expectedValues', fields: ['lines[].country'], params: { list: ['DE'] } },
        { rule: 'compare_pair_decimal_values_le', fields: ['lines[].price', 'limits.price'] },
      ],
    });
    const sent = {
      id: 'a',
      limits: { price: 5 },
      lines: [
        { country: 'Germany', price: 5.5 },
        { country: 'FR', price: 1 },
      ],
    };
    const [{ _quality, ...record }] = (await post(name, sent)).body;
    expect(record).toEqual({ ...sent, lines: [{ country: 'DE', price: 5.5 }, sent.lines[1]] });
    expect(_quality.tag_category).toBe('INVALID');
    expect(_quality.steps.map(({ fields, tag_category }) => `${fields} ${tag_category}`)).toEqual([
      'lines[0].country CLEANSED',
      'lines[1].country VALID',
      'lines[0].country VALID',
      'lines[1].country INVALID',
      'lines[0].price,limits.price INVALID',
      'lines[1].price,limits.price VALID',
    ]);
  });

  test('an int64 is exact through a rule, and an output that leaves its range is not put in', async () => {
    await publish(rule('previous', 'INTEGER', { outputs: [{ name: 'out_x', expression: 'x - 1' }] }));
    const name = await run({
      schema: [...contacts.schema, { name: 'big', type: 'int64' }, { name: 'small', type: 'int32' }],
      steps: ['big', 'small'].map((field) => ({ rule: 'previous', fields: [field] })),
    });
    const int64 = fc.bigInt(1n - 2n ** 63n, 2n ** 63n - 1n);
    await fc.assert(
      fc.asyncProperty(int64, async (n) => {
        expect((await post(name, `{"id":${n},"big":${n}}`)).text).toContain(`{"id":${n},"big":${n - 1n},`);
      }),
      { ...runs(25), examples: [[2n ** 63n - 1n], [1n - 2n ** 63n], [2n ** 53n + 1n]] },
    );
    const [record] = (await post(name, { id: 1, small: -(2 ** 31) })).body;
    expect(record.small).toBe(-(2 ** 31));
    expect(record._quality.steps[1]).toMatchObject({
      tag_value: 'OUTPUT_DOES_NOT_FIT',
      outputs: { out_x: '-2147483649' },
    });
  });

  test('cleansed values take the type of their field, and other outputs go with the verdict', async () => {
    const changes = { BOOLEAN: 'NOT x', DATE: 'x + to_days(1)', DATETIME: 'x + INTERVAL 1 HOUR', DECIMAL: 'x + 0.7' };
    for (const [type, expression] of Object.entries(changes))
      await publish(
        rule(`next ${type}`, type, {
          outputs: [
            { name: 'out_x', expression },
            { name: 'out_n', expression: '1' },
          ],
        }),
      );
    const types = { BOOLEAN: 'boolean', DATE: 'date', DATETIME: 'date-time', DECIMAL: 'double' };
    const name = await run({
      schema: [...contacts.schema, ...Object.entries(types).map(([name, type]) => ({ name, type }))],
      steps: Object.keys(types).map((type) => ({ rule: `next ${type}`, fields: [type] })),
    });
    const sent = { id: 1, BOOLEAN: true, DATE: '2024-02-28', DATETIME: '2024-01-01T10:00:00+02:00', DECIMAL: 0.1 };
    const [record] = (await post(name, sent)).body;
    expect(record).toMatchObject({
      BOOLEAN: false,
      DATE: '2024-02-29',
      DATETIME: '2024-01-01T09:00:00Z',
      DECIMAL: 0.8,
    });
    expect(record._quality.steps[0].outputs).toEqual({ out_n: '1' });
  });

  test.each([
    [{ type: 'boolean' }, ['true', 'null'], ['"true"', '1']],
    [{ type: 'int32' }, ['2147483647', '-2147483648', '1.0', '1e2'], ['2147483648', '1.5', '"1"', '1e-1']],
    [{ type: 'int64' }, ['-9223372036854775808', '-0'], ['9223372036854775808', '1e999999999']],
    [{ type: 'double' }, ['0.10', '1.7e308'], ['1e309', '"NaN"']],
    [{ type: 'float' }, ['3.4e38'], ['3.5e38']],
    [{ type: 'string' }, ['"é\\n😀"', '""'], ['1', '"\\ud800"', '{}']],
    [{ type: 'base64' }, ['"aGk="'], ['"a?"']],
    [{ type: 'date' }, ['"2024-02-29"'], ['"2023-02-29"', '"1/2/2024"']],
    [{ type: 'date-time' }, ['"2016-12-31T23:59:60Z"', '"2024-01-01t10:00:00.5+02:00"'], ['"2024-01-01T10:00:00"']],
    [{ type: 'array', items: { type: 'array', items: { type: 'int32' } } }, ['[[1,null],[]]'], ['[[1],["2"]]', '{}']],
    [
      { type: 'object', fields: [{ name: 'a', type: 'int32', required: true }] },
      ['{"a":1}'],
      ['{}', '{"a":1,"b":1}', '1'],
    ],
  ])('a value of %j comes back as it was sent, or is refused by name', async (shape, good, bad) => {
    const name = await run({ schema: [...contacts.schema, { name: 'value', ...shape }] });
    for (const value of good)
      expect((await post(name, `{"id":1,"value":${value}}`)).text).toContain(`"value":${value},`);
    for (const value of bad) {
      const { status, body } = await post(name, `[{"id":1},{"id":2,"value":${value}}]`);
      expect([status, body.message]).toEqual([400, expect.stringMatching(/^Record 2 .*: value/)]);
    }
    expect((await get(name)).counts).toMatchObject({ processed: good.length, refused: bad.length });
  });

  test('a body that is not records, or is past a limit, is refused', async () => {
    const name = await run();
    for (const body of ['', '{"id":', '[]', '[1]', '{"id":1,"id":2}', '{"id":1,"__proto__":{}}', '['.repeat(100_000)])
      expect((await post(name, body)).status).toBe(400);
    const latin1 = await api.send('POST', `/channel/v1/${name}/data`, {
      body: Buffer.from('{"id":1,"email":"é"}', 'latin1'),
    });
    expect(latin1.body.message).toMatch(/UTF-8/);
    const many = [...Array(1200).keys()].map((id) => ({ id }));
    expect((await post(name, [...many, { id: 'x' }])).body.message).toMatch(/^Record 1201 /);
    expect((await post(name, many, '?waitTimeMilliseconds=50000')).body).toMatchObject(many);
    expect((await post(name, Array(10_001).fill({ id: 1 }))).status).toBe(413);
    expect((await post(name, { id: 1, email: 'a'.repeat(2 ** 20) })).body).toMatchObject({
      statusCode: 413,
      message: expect.stringContaining('at most 1 MB'),
    });
    const wide = Buffer.from('\ufeff{"id":1,"email":"é"}', 'utf16le');
    expect((await api.send('POST', `/channel/v1/${name}/data`, { body: wide })).body).toMatchObject([{ email: 'é' }]);
    expect((await post(name, '\ufeff{"id":1}')).status).toBe(200);
  });
});
