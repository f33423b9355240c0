import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { readdirSync, renameSync } from 'node:fs';
import { connect } from 'node:net';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, onTestFinished, test } from 'vitest';
import { transport } from '../../src-main/rest/browser/transport';
import { scripting } from '../support/scripting';
import { useServer } from '../support/server';

const silenceMs = 1000;
const slowAnswer = async (app) => app.post('/slow', () => sleep(2.5 * silenceMs, 'done'));
const held = [];
const heldAnswer = async (app) => app.post('/held', () => new Promise((resolve) => held.push(resolve)));
const api = useServer({ more: [slowAnswer, heldAnswer, transport], timeLimits: { silenceMs, bodyMs: 2 * silenceMs } });
const { chunk, cells, upload } = scripting(api);
const inWorkspace = async (path) => join((await api.call('workspace.status')).folder, path);

/** A bare connection to this file's server. */
function open() {
  const socket = connect(Number(new URL(api.url).port), '127.0.0.1');
  onTestFinished(() => socket.destroy());
  const client = {
    socket,
    heard: '',
    errors: [],
    closed: new Promise((resolve) => socket.once('close', resolve)),
    statuses: () => [...client.heard.matchAll(/HTTP\/1\.1 (\d+)/g)].map(([, status]) => Number(status)),
    write: (bytes) => new Promise((resolve) => socket.write(bytes, resolve)),
    begin: (line, length = 0, more = '', token = api.tokens.admin) =>
      client.write(
        `${line} HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer ${token}\r\nContent-Length: ${length}\r\n${more}\r\n`,
      ),
  };
  socket.on('data', (bytes) => (client.heard += bytes)).on('error', (error) => client.errors.push(error));
  return client;
}

test.each(['', 'POST /api/v1/auth HTTP/1.1\r\nHost: local'])(
  'a connection that stops at %j is closed',
  async (sent) => {
    const client = open();
    await client.write(sent);
    await client.closed;
    expect(client.statuses()).toEqual([]);
  },
);

test.each([
  '/api/v1/auth',
  '/api/v1/cleanseRecords?ruleId=notNull',
  '/api/pipelines',
  '/api/v1/valet/upload?dataset=a',
])('a body that stops half way to %s is answered with 408, and leaves nothing', async (path) => {
  const client = open();
  await client.begin(`POST ${path}`, 100);
  await client.write('a,b\n');
  await client.closed;
  expect(client.statuses()).toEqual([408]);
  const uploads = await inWorkspace('data/uploads');
  await expect.poll(() => readdirSync(uploads)).toEqual([]);
});

test('a chunk that has gone silent does not hold up its retry', async () => {
  await chunk({ dataset: 'silent', pct: 50, lastChunk: false }, 'a,b\n1,2\n');
  const client = open();
  await client.begin('POST /api/v1/valet/upload?dataset=silent&pct=100&lastChunk=true', 400);
  await client.write('3,');
  // Kept from timing out, so that the retry cannot have waited for that.
  const moving = setInterval(() => client.write(' '), silenceMs / 5);
  const { body } = await chunk({ dataset: 'silent', pct: 100, lastChunk: true }, '3,4\n');
  clearInterval(moving);
  expect((await cells(body.message)).join()).toBe('1,2,3,4');
  await client.closed;
  expect(client.statuses()).toEqual([408]);
});

async function* slowly() {
  for (let row = 0; row < 15; row++) yield await sleep(silenceMs / 5, Buffer.from(row === 0 ? 'a,b\n' : `${row},x\n`));
}

test('an upload may take any time while it moves, and another body may not', async () => {
  const client = open();
  await client.begin('POST /api/v1/auth', 1000);
  Readable.from(slowly()).pipe(client.socket, { end: false });
  expect(await cells(await upload(Readable.from(slowly())))).toHaveLength(14);
  await client.closed;
  expect(client.heard).toContain('did not all come');
});

test('a slow answer and an idle event stream are waited for', async () => {
  const events = (await api.open('GET', '/app/events')).body.pipeThrough(new TextDecoderStream());
  expect((await api.send('POST', '/slow', { json: {} })).text).toBe('done');
  await api.key('read');
  let heard = '';
  for await (const text of events) if ((heard += text).includes('accounts')) break;
  expect(heard).toContain('accounts');
});

test('a download that nobody reads lets go of its dataset', async () => {
  const rows = Array.from({ length: 3000 }, (_, row) => `${row},x${randomBytes(4000).toString('hex')}\n`);
  const datasetId = await upload(`id,text\n${rows.join('')}`);
  const specs = [{ rule: 'notNull', columns: ['text'] }];
  const { analysisId } = (await api.finish(api.call('analyses.run', { datasetId, specs }))).result;
  const client = open();
  await client.begin(`GET /api/v1/valet/analyze/${analysisId}/export`);
  await once(client.socket, 'data');
  client.socket.pause();
  await api.call('datasets.delete', { datasetId });
  client.socket.resume();
  await client.closed;
  expect(client.heard).not.toMatch(/\r\n0\r\n\r\n$/);
}, 120_000);

test('large bodies take turns, four at a time, and hold up no small request', async () => {
  const answers = Array.from({ length: 6 }, () => api.send('POST', '/held', { json: { text: 'a'.repeat(2 ** 20) } }));
  await expect.poll(() => held.length).toBe(4);
  expect((await api.send('POST', '/slow', { json: {} })).text).toBe('done');
  expect(held).toHaveLength(4);
  for (const answer of held.splice(0)) answer('first');
  await expect.poll(() => held.length).toBe(2);
  for (const answer of held.splice(0)) answer('later');
  const texts = (await Promise.all(answers)).map(({ text }) => text);
  expect(texts.sort().join(' ')).toBe('first first first first later later');
});

const large = Buffer.alloc(20 * 2 ** 20, 'a\n');

test.each([
  [401, 'POST /api/v1/valet/upload?dataset=a', 'unknown'],
  [400, 'POST /api/v1/valet/upload'],
  [404, 'POST /nowhere'],
  [413, 'POST /api/v1/cleanseRecords?ruleId=notNull'],
])('after a %d before the body is read, the connection takes another request', async (status, line, token) => {
  const client = open();
  await client.begin(line, large.length, '', token);
  await client.write(large);
  await client.begin('GET /api/pipelines');
  await expect.poll(client.statuses, { timeout: 20_000 }).toEqual([status, 200]);
});

test.each(['POST /api/v1/valet/upload?dataset=a', 'POST /api/v1/valet/upload?dataset=a&lastChunk=false'])(
  'after a failure to write, the same connection can try %s again',
  async (line) => {
    const path = await inWorkspace('data/uploads');
    const client = open();
    renameSync(path, `${path}.away`);
    await client.begin(line, large.length);
    await client.write(large);
    renameSync(`${path}.away`, path);
    await client.begin(line, 4);
    await client.write('a\n1\n');
    await expect.poll(client.statuses, { timeout: 20_000 }).toEqual([500, line.endsWith('false') ? 200 : 201]);
  },
);

test('a client that asked to close hears the refusal, and is not reset', async () => {
  const client = open();
  await client.begin('POST /api/v1/cleanseRecords?ruleId=notNull', large.length, 'Connection: close\r\n');
  await client.write(large);
  await client.closed;
  expect([client.statuses(), client.errors]).toEqual([[413], []]);
});
