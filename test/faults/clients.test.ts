import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { request } from 'node:http';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { runs } from '../support/assay';
import { scripting } from '../support/scripting';
import { seeded } from '../support/seeded.mjs';
import { useServer } from '../support/server';
import { filesIn, orders } from './host';

const api = useServer();
const { upload, v1 } = scripting(api);
const { seed, numRuns } = runs(2);
const { below } = seeded(seed);
const timeout = 30_000 * numRuns;

const begin = (method, path, headers = {}) =>
  request(`${api.url}/api/v1${path}`, {
    method,
    agent: false,
    headers: { authorization: `Bearer ${api.tokens.admin}`, ...headers },
  }).on('error', () => {});

const stored = async (...stores) => {
  const { folder } = await api.call('workspace.status');
  return stores.flatMap((store) => filesIn(join(folder, store)));
};

test('an upload that breaks off makes no dataset, and leaves no file', { timeout }, async () => {
  const bytes = Buffer.from(orders(2000));
  for (let round = 0; round < numRuns; round++) {
    const sending = begin('POST', '/valet/upload?dataset=cut.csv', round % 2 ? {} : { 'content-length': bytes.length });
    sending.write(bytes.subarray(0, 1 + below(bytes.length - 1)));
    await expect.poll(() => stored('data/uploads'), { timeout }).toHaveLength(1);
    sending.destroy();
    await expect.poll(() => stored('data/uploads'), { timeout }).toEqual([]);
  }
  const datasetId = await upload(bytes, { dataset: 'cut.csv' });
  expect(await api.call('datasets.list')).toMatchObject([{ name: 'cut', version: { countRows: 2000 } }]);
  await api.call('datasets.delete', { datasetId });
});

test('a download that is dropped holds nothing, and can be made again', { timeout }, async () => {
  // More than the sockets hold, and it does not compress.
  const text = `id,text\n${Array.from({ length: 1500 }, (_, row) => `${row},x${randomBytes(3000).toString('hex')}\n`).join('')}`;
  const datasetId = await upload(text);
  const specs = [{ rule: 'notNull', columns: ['text'] }];
  const { analysisId } = (await api.finish(api.call('analyses.run', { datasetId, specs }))).result;
  await api.finish(
    api.call('exports.attach', { analysisId, name: 'all.csv', columns: [{ column: 0 }, { column: 1 }] }),
  );
  const [archive, merged] = ['export', 'result/all.csv/export'].map((end) => `/valet/analyze/${analysisId}/${end}`);
  for (let round = 0; round < numRuns; round++) {
    for (const path of [archive, merged]) {
      const asking = begin('GET', path).end();
      if (round % 2) await sleep(below(30));
      else
        await once(
          (await once(asking, 'response'))[0].on('error', () => {}),
          'readable',
        );
      asking.destroy();
    }
  }
  expect((await v1('GET', merged)).text === text).toBe(true);
  // This waits for all who are still reading the dataset.
  await api.call('datasets.delete', { datasetId });
  await expect.poll(() => stored('data', 'results', 'server-scratch'), { timeout }).toEqual([]);
});
