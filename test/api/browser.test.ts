import { existsSync, mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { z } from 'zod';
import { storePath } from '@shared/datastores/datastore';
import { path as pathSchema } from '@shared/takes';
import { page } from '../../src-main/rest/browser/page';
import { transport } from '../../src-main/rest/browser/transport';
import { scratch } from '../support/assay';
import { useServer } from '../support/server';

const renderer = scratch().path('renderer');
mkdirSync(join(renderer, 'assets'), { recursive: true });
writeFileSync(join(renderer, 'index.html'), "default-src 'none';");
writeFileSync(join(renderer, 'assets/page.js'), 'script');
writeFileSync(join(renderer, 'private.txt'), 'private');

const codes = [];
const api = useServer({ more: [page(renderer, (code) => codes.push(code)), transport] });
const { send } = api;

const ask = async (name, input) => (await send('POST', '/app/call', { json: { name, input } })).body;
async function upload(name, body) {
  const headers = { 'content-type': 'application/octet-stream' };
  return (await send('POST', `/app/uploads?${new URLSearchParams({ name })}`, { headers, body })).body.handle;
}

test('every route but login, the docs and static files refuses a missing or unknown token', async () => {
  const open = /^(POST (\/api\/v1\/auth|\/app\/enter)|(GET|HEAD) (\/|\/assets\/:name|\/openapi\.json|\/docs(\/.*)?))$/;
  const guarded = api.routes.filter(({ method, url }) => !open.test(`${method} ${url}`));
  expect(guarded.map(({ url }) => url)).toContain('/app/call');
  for (const { method, url } of guarded) {
    for (const token of [null, 'unknown']) {
      const { status } = await send(method, url.replace(/:\w+|\*/g, 'x'), { token });
      expect(`${method} ${url} ${status}`).toBe(`${method} ${url} 401`);
    }
  }
});

test('the docs describe what each route needs, and load nothing from elsewhere', async () => {
  const { paths } = (await send('GET', '/openapi.json', { token: null })).body;
  expect(paths['/api/v1/auth'].post).toMatchObject({ security: [], requestBody: expect.anything() });
  const links = [...(await send('GET', '/docs', { token: null })).text.matchAll(/(?:src|href)="(.*?)"/g)];
  expect(links.length).toBeGreaterThan(2);
  for (const [, link] of links) {
    const { origin, pathname } = new URL(link, `${api.url}/docs`);
    expect(origin).toBe(api.url);
    expect((await send('GET', pathname, { token: null })).status).toBe(200);
  }
});

test('static files come only from their folder', async () => {
  expect((await send('GET', '/assets/page.js', { token: null })).text).toBe('script');
  expect((await send('GET', '/assets/..%2Fprivate.txt', { token: null })).status).toBe(403);
});

test('a link works once, and then there is another', async () => {
  const enter = (code) => send('POST', '/app/enter', { token: null, json: { code } });
  const { token } = (await enter(codes[0])).body;
  const { body } = await send('POST', '/app/call', { token, json: { name: 'users.list', input: {} } });
  expect(body.value).toHaveLength(2);
  expect((await enter(codes[0])).status).toBe(401);
  expect((await enter(codes[1])).status).toBe(200);
});

test('neither a member nor a key can manage users', async () => {
  const json = { name: 'users.remove', input: { name: 'admin' } };
  for (const token of [api.tokens.member, await api.key('read', 'write', 'rules:write', 'channels')])
    expect((await send('POST', '/app/call', { token, json })).status).toBe(403);
});

test("a page cannot do what is for the server's own routes", async () => {
  const datasetId = crypto.randomUUID();
  const upload = { id: datasetId, datasetId, name: 'a', settings: {}, source: {}, sizes: [] };
  const answers = await Promise.all([
    ask('jobs.run', { title: 'a', datasetId, tag: 'a', work: '() => {}' }),
    ask('exports.send', { analysisId: 'a', send: {} }),
    ask('uploads.import', upload),
  ]);
  expect(answers.map(({ failure }) => failure?.message)).toEqual(
    ['work', 'send', 'notes'].map((field) => `${field}: must be a function`),
  );
  expect(await ask('uploads.end', { key: '["admin","a"]' })).toMatchObject({ failure: { code: 'not_found' } });
});

test('a file goes up and comes down by handles, with events on the way', async () => {
  const events = (await api.open('GET', '/app/events')).body.pipeThrough(new TextDecoderStream());
  const started = await ask('imports.start', { path: await upload('größe 1.csv', 'a,b\n1,x\n') });
  const { datasetId } = await api.finish(started.value);
  expect((await api.call('datasets.get', { datasetId })).name).toBe('größe 1');
  let heard = '';
  for await (const text of events) if ((heard += text).includes('"succeeded"')) break;
  expect(heard).toContain(`data: {"type":"dataset","datasetId":"${datasetId}"}\n\n`);

  const { handle } = (await send('POST', '/app/downloads', { json: { name: 'out.csv' } })).body;
  await api.finish((await ask('exports.table', { datasetId, path: handle })).value);
  expect((await send('GET', `/app/downloads?${new URLSearchParams({ handle })}`)).text).toMatch(/a,b\r?\n1,x/);
});

test('a path that is not a handle is neither read nor written', async () => {
  const { id: datasetId } = await api.load('a\n1\n');
  const [existing, absent] = [api.write('a\n1\n'), api.path('out.csv')];
  const climbing = `${await upload('a.csv', 'a\n')}/../../../catalog.sqlite`;
  const answers = await Promise.all([
    ask('imports.start', { path: existing }),
    ask('imports.start', { path: climbing }),
    ask('imports.preview', { file: { path: existing } }),
    ask('recipes.read', { path: existing }),
    ask('recipes.save', { datasetId, path: absent }),
    ask('exports.table', { datasetId, path: absent }),
  ]);
  expect(answers.map(({ failure }) => failure?.code)).toEqual(Array(6).fill('forbidden'));
  expect(existsSync(absent)).toBe(false);
});

test.each(['../../up.csv', '..', 'a\\b\0.csv', `${'é'.repeat(400)}.csv`])(
  'upload %# stays in its folder',
  async (name) => {
    const [id, fileName, ...more] = (await upload(name, 'a\n')).split('/');
    const { folder } = await api.call('workspace.status');
    expect([readdirSync(join(folder, 'server-scratch', id)), more]).toEqual([[fileName], []]);
  },
);

test('every field of a procedure that is named like a path is declared as one', () => {
  const tables = Object.values(import.meta.glob('../../src-shared/*/procedures.ts', { eager: true }));
  const procedures = tables.flatMap(Object.values).flatMap(Object.entries);
  const declared = {};
  const namingStores = new Set();
  for (const [name, procedure] of procedures.filter(([name]) => name.includes('.'))) {
    const override = ({ zodSchema, jsonSchema, path }) => {
      const field = path[path.lastIndexOf('properties') + 1];
      if (zodSchema === storePath) namingStores.add(name);
      // The schemas that a field was derived from are visited too.
      if (jsonSchema.type === 'string' && /(path|folder|directory|file)s?$/i.test(field))
        declared[`${name} ${field}`] ||= zodSchema === pathSchema || zodSchema === storePath;
    };
    z.toJSONSchema(procedure.input, { io: 'input', unrepresentable: 'any', override });
  }
  // Each of these has its own guard, which operations.test.ts tries.
  expect([...namingStores]).toEqual(['datastores.add', 'datastores.update']);
  expect(declared['imports.preview path']).toBe(true);
  expect(Object.keys(declared).filter((field) => !declared[field])).toEqual([]);
});
