import { readdirSync, statSync } from 'node:fs';
import { request } from 'node:http';
import { join } from 'node:path';
import * as fc from 'fast-check';
import { expect, onTestFinished, test, vi } from 'vitest';
import { runs } from '../support/assay';
import { patients, scripting } from '../support/scripting';
import { useServer } from '../support/server';

const api = useServer();
const { v1, chunk, upload, status, cells } = scripting(api);
const partsIn = (folder) => readdirSync(join(folder, 'data/uploads')).map((name) => join(folder, 'data/uploads', name));
const parts = async () => partsIn((await api.call('workspace.status')).folder);
const utf16be = (text) => Buffer.from(text, 'utf16le').swap16();

test('an upload takes every parameter, and answers in the envelope', async () => {
  const source = { sourceType: 'External', sourceName: 'CRM', appName: 'Sales', industry: 'Utilities', entity: 'site' };
  const query = { dataset: 'sites', charset: 'ISO-8859-1', hasHeader: 'False', delimiter: '|', quoteCharacter: '`' };
  const { status: code, body } = await chunk(
    { ...query, ...source, pct: 100, lastChunk: 'True' },
    Buffer.from('name|town\n`a|b`|Köln\n', 'latin1'),
  );
  expect(code).toBe(201);
  expect(body).toEqual({
    status: 'CREATED',
    code: 201,
    message: expect.any(String),
    developerMessage: 'UPLOAD_COMPLETE',
    responsetype: null,
    response: { dataSetId: body.message, status: 'UPLOAD_COMPLETE', job: await status(body.message, 'upload') },
    exception: null,
  });
  expect(await cells(body.message)).toEqual([
    ['name', 'town'],
    ['a|b', 'Köln'],
  ]);
  expect(await api.call('datasets.get', { datasetId: body.message })).toMatchObject({ name: 'sites', source });
});

test.each([
  ['\t', '\t'],
  ['\\t', '\t'],
  [' ', ' '],
  ['%3B', ';'],
])('the delimiter %j is understood', async (delimiter, mark) => {
  expect(await cells(await upload(`a${mark}b\n1${mark}2\n`, { delimiter, hasHeader: true }))).toEqual([['1', '2']]);
});

test.each(['application/json', 'application/x-www-form-urlencoded', 'text/plain', 'multipart/form-data', 'csv'])(
  'a body of the type %s is read raw',
  async (type) => {
    const { body } = await chunk({ dataset: 'raw' }, 'a,b\n1+1,%20\n', { headers: { 'content-type': type } });
    expect(await cells(body.message)).toEqual([['1+1', '%20']]);
  },
);

test('a form is refused, not read as a table, and the docs offer a file', async () => {
  const form = new FormData();
  form.append('file', new Blob([patients]), 'patients.csv');
  const before = await parts();
  expect((await chunk({ dataset: 'form' }, form)).body).toMatchObject({
    code: 415,
    message: expect.stringContaining('not a form'),
  });
  expect(await parts()).toEqual(before);
  const headers = { 'content-type': 'multipart/form-data; boundary=x' };
  expect((await chunk({ dataset: 'form' }, patients, { headers })).status).toBe(201);
  const { paths } = (await api.send('GET', '/openapi.json')).body;
  expect(Object.keys(paths['/api/v1/valet/upload'].post.requestBody.content)).toEqual(['application/octet-stream']);
});

test('UTF-16 is read in either byte order, with or without a mark', async () => {
  const text = 'name,n\n東京,1\nZoë,2\n';
  for (const written of [text, `\ufeff${text}`])
    for (const bytes of [Buffer.from(written, 'utf16le'), utf16be(written)])
      expect((await cells(await upload(bytes, { charset: 'UTF-16' }))).join()).toBe('東京,1,Zoë,2');
});

test('chunks may be cut at any byte, and share one id', async () => {
  const text = 'name,note\r\nZoë,"two\r\nlines"\r\n😀,"a ""b"""\r\n';
  const cuts = fc.array(fc.nat(), { minLength: 1, maxLength: 5 });
  const property = fc.asyncProperty(cuts, fc.boolean(), async (places, wide) => {
    const bytes = wide ? utf16be(text) : Buffer.from(text);
    const ends = [...places.map((place) => place % (bytes.length + 1)).sort((a, b) => a - b), bytes.length];
    const answers = [];
    for (const [index, end] of ends.entries()) {
      const query = { dataset: 'cut', charset: wide ? 'UTF-16' : 'UTF-8', lastChunk: index === ends.length - 1 };
      answers.push((await chunk(query, bytes.subarray(ends[index - 1] ?? 0, end))).body);
    }
    const { message: id } = answers.pop();
    for (const answer of answers)
      expect(answer).toMatchObject({ status: 'OK', code: 200, message: id, developerMessage: 'UPLOAD_STARTED' });
    expect(await cells(id)).toEqual([
      ['Zoë', 'two\r\nlines'],
      ['😀', 'a "b"'],
    ]);
  });
  await fc.assert(property, runs(8));
  expect(await parts()).toEqual([]);
});

test('an unfinished upload has a status, cannot be used, and can be deleted', async () => {
  const id = (await chunk({ dataset: 'half', pct: 50, lastChunk: false }, 'a,b\n1,')).body.message;
  expect(await status(id, 'upload')).toMatchObject({ dataSetId: id, status: 'RUNNING', progress: 0.5 });
  expect((await v1('POST', `/${id}/deduplicate`)).status).toBe(409);
  expect((await v1('DELETE', `/valet/${id}`)).body.response).toBe(true);
  expect(await parts()).toEqual([]);
  expect((await v1('GET', `/valet/${id}/status/upload`)).status).toBe(404);
});

test("two users' chunks of one name, and a whole file of that name, stay apart", async () => {
  const [more, last] = [false, true].map((lastChunk) => ({ dataset: 'same', lastChunk }));
  const member = { token: api.tokens.member };
  await chunk(more, 'a,b\n1,');
  await chunk(more, 'a,b\n3,', member);
  expect(await cells(await upload('a,b\n5,6\n', { dataset: 'same' }))).toEqual([['5', '6']]);
  expect(await cells((await chunk(last, '2\n')).body.message)).toEqual([['1', '2']]);
  expect(await cells((await chunk(last, '4\n', member)).body.message)).toEqual([['3', '4']]);
});

test('a script that starts again replaces its upload, and a chunk out of order is refused', async () => {
  const send = (pct, body) => chunk({ dataset: 'again', pct, lastChunk: pct === 100 }, body);
  await send(25, 'a,b\n0,0\n');
  await send(75, '0,0\n');
  expect((await send(50, '0,0\n')).status).toBe(409);
  await send(25, 'a,b\n1,2\n');
  expect((await cells((await send(100, '3,4\n')).body.message)).join()).toBe('1,2,3,4');
});

test('a chunk that breaks off is not kept, so it can be sent again', async () => {
  await chunk({ dataset: 'broken', lastChunk: false }, 'a,b\n1,2\n');
  const headers = { authorization: `Bearer ${api.tokens.admin}`, 'content-length': 100 };
  const broken = request(`${api.url}/api/v1/valet/upload?dataset=broken&lastChunk=false`, { method: 'POST', headers });
  broken.on('error', () => {}).write('3,');
  await expect.poll(async () => (await parts()).map((part) => statSync(part).size).sort()).toEqual([2, 8]);
  broken.destroy();
  const { body } = await chunk({ dataset: 'broken', lastChunk: true }, '3,4\n');
  expect((await cells(body.message)).join()).toBe('1,2,3,4');
});

test.each([
  [{}, 'dataset'],
  [{ dataset: 'x', charset: 'EBCDIC' }, 'charset'],
  [{ dataset: 'x', delimiter: 'ab' }, 'delimiter'],
  [{ dataset: 'x', industry: 'Piracy' }, 'industry'],
  [{ dataset: 'x', hasHeader: 'perhaps' }, 'hasHeader'],
  [{ dataset: 'x', pct: 101 }, 'pct'],
])('%j is refused by the name of its field', async (query, field) => {
  const { body } = await chunk(query, patients);
  expect(body).toMatchObject({ status: 'BAD_REQUEST', code: 400, message: expect.stringContaining(field) });
});

test('an empty upload is refused, says why in its status, and leaves no file', async () => {
  const id = (await chunk({ dataset: 'empty', lastChunk: false }, '')).body.message;
  expect((await chunk({ dataset: 'empty', lastChunk: true }, '')).status).toBe(400);
  expect(await status(id, 'upload')).toMatchObject({ status: 'FAILED', statusReason: expect.stringMatching(/empty/) });
  expect(await parts()).toEqual([]);
});

test('an abandoned upload is removed, and its rest is not taken for a whole file', async () => {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
  onTestFinished(() => vi.useRealTimers());
  const own = await api.another();
  await own.post('/valet/upload?dataset=lost&pct=50', 'a,b\n');
  expect(partsIn(own.folder)).toHaveLength(1);
  vi.advanceTimersByTime(30 * 60_000);
  vi.useRealTimers();
  expect((await own.post('/valet/upload?dataset=lost&pct=100', '1,2\n')).code).toBe(409);
  expect(partsIn(own.folder)).toEqual([]);
});

test('after a restart, jobs and merged files are there, and an unfinished upload is not', async () => {
  let own = await api.another();
  const datasetId = (await own.post('/valet/upload?dataset=lost', 'a,b\n1,2\n')).message;
  const ended = async (job) => own.assay.call('jobs.wait', { jobId: (await job).id });
  const job = await ended(own.assay.call('analyses.run', { datasetId, specs: [{ rule: 'notNull', columns: ['a'] }] }));
  const merged = { analysisId: job.result.analysisId, name: 'm.csv' };
  await ended(own.assay.call('exports.attach', { ...merged, columns: [{ column: 1 }] }));
  await own.post('/valet/upload?dataset=lost&pct=50', 'a,b\n');
  await own.close();

  own = await api.another(own.folder);
  expect(await own.assay.call('jobs.last', { match: { datasetId, type: 'analysis' } })).toEqual(job);
  const pieces = [];
  await own.assay.call('exports.send', { ...merged, send: async (bytes) => pieces.push(await bytes.toArray()) });
  expect(pieces.join()).toBe('b\n2\n');
  expect(partsIn(own.folder)).toEqual([]);
  expect((await own.post('/valet/upload?dataset=lost&pct=100', '1,2\n')).code).toBe(409);
});
