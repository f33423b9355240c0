import { readFileSync } from 'node:fs';
import { request } from 'node:http';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { z } from 'zod';
import { bearerToken } from '../../src-main/rest/access';
import { basic, password, useServer } from '../support/server';

let now = Date.now();
const wait = (seconds) => (now += seconds * 1000);

async function probes(app) {
  const name = ({ caller }) => ({ name: caller.name });
  app.get('/probe/unmarked', name);
  app.get('/probe/read', { config: { access: 'read' } }, name);
  app.get('/probe/rules', { config: { access: 'rules:write' } }, name);
  app.get('/probe/basic', { config: { access: 'read', basic: true } }, name);
  app.get('/probe/fault', () => undefined.length);
  app.post('/probe/logout', { config: { access: 'read' } }, (asked) => app.sessions.revoke(bearerToken(asked)));
  app.post('/probe/sample', { config: { access: 'write' } }, ({ call }) => call('imports.sample', {}));
  app.post('/probe/import', ({ call, body }) => call('imports.start', body));
  app.post('/probe/body', { schema: { body: z.object({ rows: z.array(z.object({ age: z.int() })) }) } }, name);
}

const api = useServer({ more: [probes], clock: () => now });
const { send, logIn, call } = api;
const statusOf = async (path, token) => (await send('GET', `/probe/${path}`, { token })).status;
const refresh = (refresh_token) => send('POST', '/api/v1/auth', { token: null, json: { refresh_token } });

/** For the headers that fetch will not send. */
const raw = (method, path, headers) =>
  new Promise((resolve, reject) => {
    const all = { authorization: `Bearer ${api.tokens.admin}`, ...headers };
    const asked = request(api.url + path, { method, headers: all }, ({ statusCode }) => {
      resolve(statusCode);
      asked.destroy();
    });
    asked.on('error', reject).flushHeaders();
  });

describe('what a route needs', () => {
  test('a route that does not say is for admins, and no key is one', async () => {
    const everything = await api.key('read', 'write', 'rules:write', 'channels');
    expect(await statusOf('unmarked', api.tokens.admin)).toBe(200);
    expect(await statusOf('unmarked', api.tokens.member)).toBe(403);
    expect(await statusOf('unmarked', everything)).toBe(403);
  });

  test('only admins and keys with rules:write may write rules', async () => {
    const tokens = [api.tokens.admin, await api.key('rules:write'), api.tokens.member, await api.key('read', 'write')];
    expect(await Promise.all(tokens.map((token) => statusOf('rules', token)))).toEqual([200, 200, 403, 403]);
  });

  test('Basic credentials work only where the route takes them', async () => {
    const asking = (path, authorization) => send('GET', `/probe/${path}`, { headers: { authorization } });
    expect((await asking('basic', basic('member'))).body).toEqual({ name: 'member' });
    expect((await asking('basic', basic('member', 'not the password'))).status).toBe(401);
    expect((await asking('read', basic('member'))).status).toBe(401);
  });

  test('a job records who asked', async () => {
    const job = await api.finish((await send('POST', '/probe/sample', { token: api.tokens.member })).body);
    expect(job.requestedBy).toBe('member');
  });

  test("a route cannot pass on a path from outside the server's folder", async () => {
    const { folder } = await call('workspace.status');
    for (const path of [api.write('a\n1\n'), `${folder}/server-scratch/../catalog.sqlite`])
      expect((await send('POST', '/probe/import', { json: { path } })).status).toBe(403);
  });
});

describe('a bad request', () => {
  test('is told the field at fault', async () => {
    const { status, body } = await send('POST', '/probe/body', { json: { rows: [{ age: 1 }, { age: 'x' }] } });
    expect([status, body.message]).toEqual([400, expect.stringMatching(/^rows\.1\.age: .*number/)]);
    expect((await send('POST', '/api/v1/auth', { json: { username: 'admin' } })).body.message).toMatch(/^password:/);
  });

  test('gets a status for broken JSON, another type, an unknown address and a body over 64 MB', async () => {
    const posting = (type, body) => send('POST', '/probe/body', { headers: { 'content-type': type }, body });
    expect((await posting('application/json', '{"rows":')).status).toBe(400);
    expect((await posting('image/png', 'x')).status).toBe(415);
    expect((await send('GET', '/nothing')).status).toBe(404);
    const large = { 'content-type': 'application/json', 'content-length': 64 * 2 ** 20 + 1 };
    expect(await raw('POST', '/probe/body', large)).toBe(413);
  });

  test('never sees a stack trace', async () => {
    const { status, body, text } = await send('GET', '/probe/fault');
    expect([status, body.code]).toEqual([500, 'internal']);
    expect(text).not.toMatch(/\.ts|node_modules/);
  });

  test('is refused if it is meant for another host, or comes from another site', async () => {
    const { port } = new URL(api.url);
    for (const host of ['elsewhere.test', '127.0.0.1.elsewhere.test', 'elsewhere.test@localhost'])
      expect(await raw('GET', '/probe/read', { host: `${host}:${port}` })).toBe(403);
    for (const origin of ['http://elsewhere.test', 'null', 'http://127.0.0.1'])
      expect(await raw('GET', '/openapi.json', { origin })).toBe(403);
    for (const host of [`localhost:${port}`, `[::1]:${port}`])
      expect(await raw('GET', '/probe/read', { host, origin: `http://${host}` })).toBe(200);
  });
});

describe('accounts', () => {
  test('the first user is an admin, names differ by more than case, and passwords are not short', async () => {
    expect(await call('users.list')).toEqual([
      { name: 'admin', role: 'admin', createdAt: expect.any(String) },
      { name: 'member', role: 'member', createdAt: expect.any(String) },
    ]);
    await expect(call('users.add', { name: ' Admin', password })).rejects.toThrow('already a user');
    await expect(call('users.add', { name: 'new', password: 'short' })).rejects.toThrow(/password.*8/);
    await expect(call('users.add', { name: 'a:b', password })).rejects.toThrow('colon');
  });

  test('no secret is stored or listed', async () => {
    const key = await api.key('read');
    const catalog = readFileSync(join((await call('workspace.status')).folder, 'catalog.sqlite'), 'latin1');
    expect(catalog).toContain(`"ending":"${key.slice(-4)}"`);
    for (const secret of [key, password, api.tokens.admin]) expect(catalog).not.toContain(secret);
    expect(Object.keys((await call('keys.list'))[0]).join()).toBe('id,name,scopes,createdAt,createdBy,ending');
  });

  test('a revoked key stops working', async () => {
    const { id, secret } = await call('keys.create', { name: 'nightly', scopes: ['read'] });
    expect((await send('GET', '/probe/read', { token: secret })).body).toEqual({ name: 'nightly' });
    await call('keys.revoke', { keyId: id });
    expect(await statusOf('read', secret)).toBe(401);
  });

  test.each([
    ['a new password', (name) => call('users.setPassword', { name, password: 'another password' })],
    ['removal', (name) => call('users.remove', { name })],
  ])('%s ends tokens and remembered credentials', async (name, change) => {
    await call('users.add', { name, password });
    const { access_token, refresh_token } = (await logIn(name)).body;
    expect(await statusOf('read', access_token)).toBe(200);
    await change(name);
    expect(await statusOf('read', access_token)).toBe(401);
    expect((await refresh(refresh_token)).status).toBe(401);
    expect((await logIn(name)).status).toBe(401);
  });
});

// These move the clock, after which the first tokens are of no use.
describe('logging in', () => {
  test('takes a form as well as JSON, and gives tokens of which only one opens routes', async () => {
    const form = new URLSearchParams({ username: 'MEMBER', password, grant_type: 'password' });
    const { body } = await send('POST', '/api/v1/auth', { token: null, body: form });
    expect(body).toMatchObject({ scope: 'openid', token_type: 'Bearer', expires_in: 3600 });
    expect(JSON.parse(Buffer.from(body.id_token.split('.')[1], 'base64url').toString()).sub).toBe('member');
    const tokens = [body.access_token, body.refresh_token, body.id_token];
    expect(await Promise.all(tokens.map((token) => statusOf('read', token)))).toEqual([200, 401, 401]);
    await send('POST', '/probe/logout', { token: body.access_token });
    expect(await statusOf('read', body.access_token)).toBe(401);
  });

  test('takes JSON that is labelled as a form, and refuses in the envelope of /api/v1', async () => {
    const headers = { 'content-type': 'application/x-www-form-urlencoded' };
    const body = JSON.stringify({ username: 'member', password });
    expect((await send('POST', '/api/v1/auth', { token: null, headers, body })).status).toBe(200);
    expect((await logIn('nobody')).body).toMatchObject({ status: 'UNAUTHORIZED', code: 401, response: null });
    expect((await send('POST', '/api/v1/auth', { token: null })).status).toBe(400);
  });

  test('a token lasts an hour, and its refresh token a day and one use', async () => {
    const first = (await logIn('member')).body;
    wait(3599);
    expect(await statusOf('read', first.access_token)).toBe(200);
    wait(1);
    expect(await statusOf('read', first.access_token)).toBe(401);
    const second = (await refresh(first.refresh_token)).body;
    expect(await statusOf('read', second.access_token)).toBe(200);
    expect((await refresh(first.refresh_token)).status).toBe(401);
    wait(24 * 3600);
    expect((await refresh(second.refresh_token)).status).toBe(401);
  });

  test('many clients may log in at once, but five wrong passwords close a name for a minute', async () => {
    const together = async (count, secret) =>
      (await Promise.all(Array.from({ length: count }, () => logIn('member', secret)))).map(({ status }) => status);
    expect(await together(20, password)).toEqual(Array(20).fill(200));
    expect((await together(8, 'wrong')).sort()).toEqual([401, 401, 401, 401, 401, 429, 429, 429]);
    const closed = await logIn('Member');
    expect([closed.status, closed.headers.get('retry-after')]).toEqual([429, '60']);
    expect((await logIn('admin')).status).toBe(200);
    wait(60);
    expect((await logIn('member')).status).toBe(200);
  });
});
