import { mkdirSync, readdirSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { afterEach, beforeEach, expect, test } from 'vitest';
import { openAssay } from '../../src-main/procedures/assay';
import { driving, resources, runs, scratch } from '../support/assay';
import { seeded } from '../support/seeded.mjs';
import { bareWorkspace, filesIn, orders } from './host';
import { idle, jobKinds, jobStarters } from './jobs';

let assay, folder;
const steps = driving(() => assay, scratch());
const { call, load, page, ended, finish, path, write } = steps;
const { seed, numRuns } = runs(1);
const { below } = seeded(seed);
const text = orders(1000);

beforeEach(async () => void (assay = await openAssay({ folder: (folder = path('workspace')), resources })));
afterEach(() => assay.close());

async function expectOnly(other) {
  await idle(steps);
  const failures = (await call('jobs.list', { limit: 1000 })).filter(({ status }) => status === 'failed');
  expect(failures.filter(({ error }) => error.code !== 'not_found')).toEqual([]);
  expect((await call('datasets.list')).map(({ id }) => id)).toEqual([other.id]);
  expect((await page(other)).rows).toHaveLength(100);
  await call('datasets.delete', { datasetId: other.id });
  await assay.close();
  expect(filesIn(folder)).toEqual(bareWorkspace);
}

test.each(jobKinds)('a dataset can be deleted during its %s', { timeout: 60_000 * numRuns }, async (kind) => {
  const [other, source, out] = [await load(orders(100)), write(text), path('out')];
  mkdirSync(out);
  for (let round = 0; round < numRuns; round++) {
    const { id: datasetId } = await load(text);
    // The search for checks that follows an import would keep the job waiting.
    for (const { id, endedAt } of await call('jobs.list')) if (!endedAt) await call('jobs.cancel', { jobId: id });
    const job = await jobStarters(steps, { datasetId, other: other.id, source, out })[kind]();
    await sleep(below(2 ** below(9)));
    await call('datasets.delete', { datasetId });
    await ended(job);
  }
  expect(readdirSync(out).filter((name) => name.endsWith('.part'))).toEqual([]);
  await expectOnly(other);
});

test('the jobs that an import leads to do not outlive a delete at its last moment', async () => {
  const other = await load(orders(100));
  let deleted;
  assay.listen(({ type, datasetId }) => type === 'dataset' && (deleted ??= call('datasets.delete', { datasetId })));
  const { datasetId } = await finish(call('imports.start', { path: write(text) }));
  await deleted;
  const own = (await call('jobs.list')).filter((job) => job.datasetId === datasetId && job.type !== 'import');
  expect(own.map(({ status }) => status)).toEqual(['cancelled']);
  await expectOnly(other);
});

test('a dataset can be deleted while an operation runs on it', { timeout: 60_000 * numRuns }, async () => {
  const other = await load(orders(100));
  for (let round = 0; round < 2 * numRuns; round++) {
    const { id: datasetId, name } = await load(text);
    await idle(steps);
    const settings = { type: round % 2 ? 'scan' : 'profile', datastoreId: null, tables: [name] };
    const { id: operationId } = await call('operations.run', { settings });
    await sleep(below(2 ** below(9)));
    await call('datasets.delete', { datasetId });
    expect(JSON.stringify(await call('operations.wait', { operationId }))).not.toMatch(/went wrong|constraint/);
    await call('operations.delete', { operationId });
  }
  await expectOnly(other);
});
