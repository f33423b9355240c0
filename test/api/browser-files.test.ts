import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { transport } from '../../src-main/rest/browser/transport';
import { useServer } from '../support/server';

const api = useServer({ more: [transport] });
const ask = async (name, input) => (await api.send('POST', '/app/call', { json: { name, input } })).body.value;

async function upload(name) {
  const request = { headers: { 'content-type': 'application/octet-stream' }, body: 'a,b\n1,x\n' };
  return (await api.send('POST', `/app/uploads?name=${name}`, request)).body.handle;
}
const imported = async (name, datasetId) =>
  (await api.finish(await ask('imports.start', { path: await upload(name), datasetId }))).datasetId;

async function kept() {
  const folder = join((await api.call('workspace.status')).folder, 'server-scratch');
  return readdirSync(folder, { recursive: true })
    .flatMap((path) => path.match(/\w+\.csv$/) ?? [])
    .sort();
}

test("deleting a dataset removes its uploads and its unfetched downloads, and no other's", async () => {
  await ask('imports.preview', { file: { path: await upload('jan.csv') } });
  const datasetId = await imported('jan.csv');
  await imported('feb.csv', datasetId);
  const { handle } = (await api.send('POST', '/app/downloads', { json: { name: 'out.csv' } })).body;
  await api.finish(await ask('exports.table', { datasetId, path: handle }));
  const namesake = await imported('jan.csv');
  await upload('waiting.csv');
  expect(await kept()).toEqual(['feb.csv', 'jan.csv', 'jan.csv', 'jan.csv', 'out.csv', 'waiting.csv']);

  await ask('datasets.delete', { datasetId });
  expect(await kept()).toEqual(['jan.csv', 'waiting.csv']);
  await api.send('DELETE', `/api/v1/valet/${namesake}`);
  await expect.poll(kept).toEqual(['waiting.csv']);
});
