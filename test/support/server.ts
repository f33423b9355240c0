import { afterAll, beforeAll, onTestFinished } from 'vitest';
import { openAssay } from '../../src-main/procedures/assay';
import { startServer } from '../../src-main/rest/server';
import { driving, resources, scratch } from './assay';

export const password = 'correct horse';

export const basic = (name, secret = password) => `Basic ${Buffer.from(`${name}:${secret}`).toString('base64')}`;

/**
 * A listening server for a test file, with the users `admin` and `member`, and all the steps of `useAssay`.
 * `url`, `tokens`, `routes` and `assay` are set once tests run, so read them from the result and do not destructure.
 */
export function useServer(options = {}) {
  let server;
  const files = scratch();

  /** The bare `Response`. It is the admin's request, unless `token` is another or null. `json` is a body to send. */
  const open = (method, path, { token = api.tokens.admin, json, headers, ...rest } = {}) =>
    fetch(api.url + path, {
      method,
      headers: {
        ...(token && { authorization: `Bearer ${token}` }),
        ...(json !== undefined && { 'content-type': 'application/json' }),
        ...headers,
      },
      body: json === undefined ? undefined : JSON.stringify(json),
      duplex: 'half',
      ...rest,
    });

  /** As `open`, but read to its end. `body` is parsed if it is JSON. */
  async function send(method, path, request = {}) {
    const response = await open(method, path, request);
    const bytes = Buffer.from(await response.arrayBuffer());
    const text = bytes.toString();
    const body = text && response.headers.get('content-type')?.includes('json') ? JSON.parse(text) : text;
    return { status: response.status, headers: response.headers, bytes, text, body };
  }

  const logIn = (username, secret = password) =>
    send('POST', '/api/v1/auth', { token: null, json: { username, password: secret } });

  /** The secret of a new API key. */
  const key = async (...scopes) => (await api.call('keys.create', { name: 'script', scopes })).secret;

  /** A server on a workspace of its own, for one test. */
  async function another(folder = files.path('workspace')) {
    const assay = await openAssay({ folder, resources });
    const { url, stop } = await startServer(assay, { port: 0 });
    const users = await assay.call('users.list', {});
    if (users.length === 0) await assay.call('users.add', { name: 'admin', password });
    const ask = async (path, body, headers) =>
      (await fetch(`${url}/api/v1${path}`, { method: 'POST', body, headers })).json();
    const { access_token } = await ask('/auth', JSON.stringify({ username: 'admin', password }));
    const post = (path, body) => ask(path, body, { authorization: `Bearer ${access_token}` });
    let closed;
    const close = () => (closed ??= stop().then(() => assay.close()));
    onTestFinished(close);
    return { folder, assay, post, close };
  }

  const api = { ...driving(() => api.assay, files), another, open, send, logIn, key, tokens: {} };

  beforeAll(async () => {
    api.assay = await openAssay({ folder: files.path('workspace'), resources });
    server = await startServer(api.assay, { port: 0, ...options });
    Object.assign(api, { url: server.url, routes: server.routes });
    for (const name of ['admin', 'member']) {
      await api.call('users.add', { name, password });
      api.tokens[name] = (await logIn(name)).body.access_token;
    }
  });
  afterAll(async () => {
    await server?.stop();
    await api.assay.close();
  });
  return api;
}
