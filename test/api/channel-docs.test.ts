import { beforeAll, expect, test } from 'vitest';
import { z } from 'zod';
import { basic, useServer } from '../support/server';

const api = useServer();
const schema = [
  { name: 'id', type: 'int64' },
  { name: 'email', type: 'string', required: true },
  { name: 'lines', type: 'array', items: { type: 'object', fields: [{ name: 'due', type: 'date' }] } },
];
const steps = [{ rule: 'cleanse_email', fields: ['email'] }];
const documentOf = async (name) => (await api.send('GET', `/channel/v1/${name}/openapi.json`)).body;
const schemaIn = ({ content }) => Object.values(content)[0].schema;

beforeAll(async () => {
  const definition = { name: 'orders', schema, steps, source: 'raw', sink: 'tidy', requestIdField: 'id' };
  await api.call('pipelines.save', { definition });
});

test("a pipeline's document takes what the pipeline takes, and describes what it gives", async () => {
  const { paths, servers } = await documentOf('orders');
  expect([servers, Object.keys(paths)]).toEqual([[{ url: '/channel/v1/orders' }], ['/login', '/data', '/logout']]);
  const { parameters, requestBody, responses } = paths['/data'].post;
  expect(parameters.map(({ name }) => name)).toEqual(['expectedResponseRecords', 'waitTimeMilliseconds']);
  await api.call('pipelines.start', { pipelineId: 'orders' });
  const records = [
    { id: 1, email: 'A@Example.com', lines: [{ due: '2024-12-31' }, null] },
    { id: 2, email: 'a', lines: null },
    { email: 'a' },
    { id: 3 },
    { id: 4, email: 'a', other: 1 },
    { id: 5, email: 'a', lines: [{ due: 7 }] },
  ];
  for (const [index, record] of records.entries()) {
    const { status, body } = await api.send('POST', '/channel/v1/orders/data?waitTimeMilliseconds=60000', {
      json: [record],
    });
    const fits = z.fromJSONSchema(schemaIn(requestBody)).safeParse([record]).success;
    expect([status, fits]).toEqual(index < 2 ? [200, true] : [400, false]);
    if (fits) z.fromJSONSchema(schemaIn(responses[200])).parse(body);
  }
});

test('a source is only sent to, and a sink only read', async () => {
  const [source, sink] = [(await documentOf('raw')).paths['/data'], (await documentOf('tidy')).paths['/data']];
  expect([Object.keys(source), Object.keys(sink)]).toEqual([['post'], ['get']]);
  expect(schemaIn(source.post.requestBody).items).toMatchObject({
    required: ['email'],
    properties: { id: { format: 'int64' } },
  });
  expect(Object.keys(schemaIn(sink.get.responses[200]).properties)).toEqual(['id', 'email', 'lines', '_quality']);
});

test('the page is at the address of the channel, for those who may use it', async () => {
  const asUser = { token: null, headers: { authorization: basic('member') } };
  const { text } = await api.send('GET', '/channel/v1/raw', asUser);
  const links = [...text.matchAll(/(?:src|href)="(.*?)"/g)].map(([, link]) => link);
  expect(links).toContain('/docs/static/swagger-initializer.js');
  for (const link of [...links, '/channel/v1/raw/json']) expect((await api.send('GET', link, asUser)).status).toBe(200);
  expect((await api.send('GET', '/channel/v1/raw/openapi.json', { token: null })).status).toBe(401);
  expect((await api.send('GET', '/channel/v1/nothing')).status).toBe(404);
});
