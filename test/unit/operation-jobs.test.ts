import { readFileSync, rmSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { flushLog } from '@shared/log';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { JobQueue } from '../../src-main/jobs/queue';
import { openAssay } from '../../src-main/procedures/assay';
import { driving, resources, scratch } from '../support/assay';
import { operating, sales } from '../support/operating';

const files = scratch();
let [assay, workspace, releases] = [];
const steps = driving(() => assay, files);
const { call, load, ended } = steps;
const { folder, start, wait, run, cellsOf } = operating(steps);

beforeEach(async () => {
  [workspace, releases] = [files.path('workspace'), []];
  assay = await openAssay({ folder: workspace, resources });
});
afterEach(() => {
  for (const release of releases) release();
  return assay.close();
});

/** Keeps a dataset's turn, and a slot, until the answer is called. */
async function hold(datasetId) {
  const { promise, resolve } = Promise.withResolvers();
  releases.push(resolve);
  await call('jobs.run', { title: 'Hold', datasetId, tag: 'hold', work: () => promise });
  return resolve;
}
const get = ({ id }) => call('operations.get', { operationId: id });
const reaches = (operation, ...statuses) =>
  expect
    .poll(async () => (await get(operation)).results.map(({ status }) => status), { interval: 5, timeout: 30_000 })
    .toEqual(statuses);

/** A folder of two tables, each with a dataset and a check that no id is missing. */
async function checkedFolder() {
  const store = await folder({ 'a.csv': sales(1, 3), 'b.csv': sales(1, 3) });
  const [a, b] = (await run(store.id, { level: 0 })).results.map(({ datasetId }) => datasetId);
  for (const datasetId of [a, b])
    await call('checks.add', { datasetId, specs: [{ rule: 'notNull', columns: ['id'] }] });
  return { ...store, a, b, scan: () => start(store.id, { type: 'scan' }) };
}

test('a scan waits for the turn of a busy dataset, and reads the other tables meanwhile', async () => {
  const { a, put, scan } = await checkedFolder();
  put('a.csv', sales(1, 5));
  const release = await hold(a);
  const started = await scan();
  await reaches(started, 'waiting', 'read');
  expect(await cellsOf({ id: a })).toHaveLength(3);
  release();
  expect(await wait(started)).toMatchObject({
    verdict: { status: 'passed' },
    results: [{ records: 5 }, { records: 3 }],
  });
});

test('a verdict is on the delivery that the scan read, and one imported since stays in use', async () => {
  const { a, b, put, scan } = await checkedFolder();
  put('a.csv', `${sales(1, 3)},2024-02-01,1.5\n`);
  const release = await hold(b);
  const started = await scan();
  await reaches(started, 'read', 'waiting');
  await load(sales(1, 9), { datasetId: a });
  release();
  const [result] = (await wait(started)).results;
  expect(result).toMatchObject({ records: 4, verdict: { status: 'failed' } });
  expect(await call('analyses.get', { analysisId: result.analysisId })).toMatchObject({ countRows: 4 });
  expect(await cellsOf({ id: a })).toHaveLength(9);
});

const addStep = (datasetId, step) => steps.finish(call('steps.add', { datasetId, steps: [step] }));
const removeRepeats = { step: 'deduplicate', columns: ['amount'] };

test('a scanned delivery has its steps run before its checks, and an unchanged one keeps them', async () => {
  const { a, put, scan } = await checkedFolder();
  await call('checks.add', { datasetId: a, specs: [{ rule: 'unique', columns: ['amount'] }] });
  await addStep(a, removeRepeats);
  put('a.csv', sales(1, 20));
  for (const unchanged of [false, true]) {
    const { results } = await wait(await scan());
    expect(results[0]).toMatchObject({ unchanged, records: 7, verdict: { status: 'passed' } });
    expect(await cellsOf({ id: a })).toHaveLength(7);
  }
});

test.each(['scan', 'profile'])('a step that no longer fits fails its table in a %s, until it is off', async (type) => {
  const { id, a, put } = await checkedFolder();
  const [stepId] = (await addStep(a, removeRepeats)).result.stepIds;
  put('a.csv', 'id,day\n1,2024-01-01\n2,2024-01-02\n');
  for (const unchanged of [false, true]) {
    const { status, message, results, verdict } = await run(id, { type });
    expect([status, verdict?.status]).toEqual(['warning', type === 'scan' ? 'not_checked' : undefined]);
    expect(message).toMatch(/a\.csv: The step “Remove duplicate rows by amount” does not fit/);
    expect(results).toMatchObject([
      { status: 'failure', unchanged, analysisId: null, checkChanges: [] },
      { status: 'success' },
    ]);
  }
  expect(await call('datasets.get', { datasetId: a })).toMatchObject({ verdict: { obstacle: 'step_misfit' } });
  await steps.finish(call('steps.switch', { datasetId: a, stepId, enabled: false }));
  expect(await run(id, { type })).toMatchObject({ status: 'success' });
});

test('a scan checks its delivery with the steps that it has by then', async () => {
  const { a, b, put, scan } = await checkedFolder();
  const { stepIds } = (await addStep(a, removeRepeats)).result;
  put('a.csv', sales(1, 20));
  const release = await hold(b);
  const started = await scan();
  await reaches(started, 'read', 'waiting');
  await steps.finish(call('steps.remove', { datasetId: a, stepIds }));
  release();
  const [{ analysisId }] = (await wait(started)).results;
  expect(await call('analyses.get', { analysisId })).toMatchObject({ countRows: 20, verdict: { status: 'passed' } });
});

test('deleting a profile keeps a dataset that has steps, even if they are off', async () => {
  const operation = await run((await folder({ 'a.csv': sales(1, 20) })).id, { level: 0 });
  const [{ datasetId }] = operation.results;
  await addStep(datasetId, { ...removeRepeats, enabled: false });
  await call('operations.delete', { operationId: operation.id });
  expect((await call('datasets.get', { datasetId })).steps).toHaveLength(1);
});

test('a new dataset is made in its own turn, which is taken before it exists', async () => {
  const store = await folder({ 'new.csv': sales(1, 3) });
  using enqueue = vi.spyOn(JobQueue.prototype, 'enqueue');
  const { results } = await run(store.id);
  const reading = enqueue.mock.calls.map(([job]) => job).find(({ type }) => type === 'import');
  expect(await call('datasets.list')).toMatchObject([{ id: reading.datasetId }]);
  expect(results).toMatchObject([{ datasetId: reading.datasetId }]);
});

test.each([
  ['before it is read', 'b', 'a'],
  ['before it is checked', 'a', 'b'],
])('a dataset that is deleted %s fails by name, and is not made again', async (_, deleted, kept) => {
  const store = await checkedFolder();
  const release = await hold(store.b);
  const started = await store.scan();
  await reaches(started, 'read', 'waiting');
  const deleting = call('datasets.delete', { datasetId: store[deleted] });
  await (deleted === 'a' ? deleting : sleep(50));
  release();
  await deleting;
  const { message, verdict } = await wait(started);
  expect(message).toMatch(new RegExp(`${deleted}\\.csv: .*deleted`));
  expect(verdict.status).toBe('not_checked');
  expect((await call('datasets.list')).map(({ name }) => name)).toEqual([kept]);
});

test('operations that wait hold no slot, and each datastore runs one at a time', async () => {
  const [first, other] = [await checkedFolder(), await checkedFolder()];
  const release = await hold(first.a);
  const [blocked, queued] = [await first.scan(), await first.scan()];
  await reaches(blocked, 'waiting', 'read');
  await load(sales(1, 2));
  await hold('the second slot');
  expect(await wait(await other.scan())).toMatchObject({ status: 'success' });
  expect(await get(queued)).toMatchObject({ status: 'running', stage: 'Waiting', results: [] });
  release();
  for (const operation of [blocked, queued]) expect(await wait(operation)).toMatchObject({ status: 'success' });
});

test('an operation that waits can be aborted, and is listed as running as soon as it is resumed', async () => {
  const { a, scan } = await checkedFolder();
  const release = await hold(a);
  const [first, second] = [await scan(), await scan()];
  await reaches(first, 'waiting', 'read');
  expect(await call('operations.abort', { operationId: first.id })).toMatchObject({ status: 'aborted' });
  const resumed = await Promise.allSettled([1, 2].map(() => call('operations.resume', { operationId: first.id })));
  expect(resumed.map(({ status }) => status).sort()).toEqual(['fulfilled', 'rejected']);
  expect(await call('operations.list', { filter: { statuses: ['running'] } })).toMatchObject({ total: 2 });
  release();
  for (const operation of [first, second]) expect(await wait(operation)).toMatchObject({ status: 'success' });
});

test('removing a datastore stops its operations, and takes their notifications', async () => {
  const { id, a, scan } = await checkedFolder();
  await hold(a);
  await reaches(await scan(), 'waiting', 'read');
  await scan();
  await call('datastores.delete', { datastoreId: id });
  expect(await call('operations.list')).toEqual({ items: [], total: 0 });
  expect(await call('notifications.list')).toEqual([]);
});

test('an import does not wait behind a large folder, whose children are neither announced nor listed', async () => {
  const store = await folder(Object.fromEntries(Array.from({ length: 200 }, (_, n) => [`t${n}.csv`, sales(1, 9)])));
  const events = [];
  assay.listen((event) => events.push(event));
  const began = performance.now();
  const started = await start(store.id);
  await vi.waitUntil(async () => (await get(started)).counts.records > 0, 30_000);
  const { id } = await load(sales(1, 2));
  await call('operations.abort', { operationId: started.id });

  expect((await get(started)).results.filter(({ status }) => status === 'waiting').length).toBeGreaterThan(100);
  const jobs = [...events.flatMap(({ job }) => job ?? []), ...(await call('jobs.list'))];
  expect(new Set(jobs.map(({ datasetId }) => datasetId))).toEqual(new Set([id]));
  // Ten a second, besides being queued, starting a stage and ending.
  expect(events.filter(({ operation }) => operation).length).toBeLessThan((performance.now() - began) / 100 + 4);
});

test('a job that fails unexpectedly leaves its stack in the log', async () => {
  const work = async function brokenWork() {
    throw new TypeError('broken');
  };
  const job = await ended(call('jobs.run', { title: 'Break', datasetId: 'any', tag: 'break', work }));
  expect(job).toMatchObject({ status: 'failed', error: { code: 'internal' } });
  await flushLog();
  expect(readFileSync(`${workspace}/assay.log`, 'utf8')).toMatch(/brokenWork.*Running a job \(task\)/);
});

test('a resumed scan that cannot open its datastore takes the earlier pass from the tables that it had not read', async () => {
  const { a, path, scan } = await checkedFolder();
  await wait(await scan());
  const release = await hold(a);
  const started = await scan();
  await reaches(started, 'waiting', 'read');
  await call('operations.abort', { operationId: started.id });
  release();
  rmSync(path, { recursive: true });
  const resumed = await wait(await call('operations.resume', { operationId: started.id }));
  expect(resumed).toMatchObject({ status: 'failure', results: [{ status: 'failure' }, { status: 'read' }] });
  const { verdict } = await call('datasets.get', { datasetId: a });
  expect(verdict).toMatchObject({ status: 'not_checked', obstacle: 'unread_source' });
});

test('an operation that is being deleted cannot be resumed', async () => {
  const { id, a, b, put } = await checkedFolder();
  put('b.csv', sales(1, 5));
  const release = await hold(a);
  const started = await start(id, { level: 0 });
  await reaches(started, 'waiting', 'read');
  await call('operations.abort', { operationId: started.id });
  release();
  const releaseDeletion = await hold(b);
  const deleting = call('operations.delete', { operationId: started.id });
  await expect(call('operations.resume', { operationId: started.id })).rejects.toThrow('is being deleted');
  releaseDeletion();
  await deleting;
  expect(await call('operations.list')).toMatchObject({ total: 1 });
  expect(await cellsOf({ id: b })).toHaveLength(3);
});

test('closing waits for a dataset that is being deleted', async () => {
  const { a, b } = await checkedFolder();
  const release = await hold(a);
  const deleting = call('datasets.delete', { datasetId: a });
  // Once a later call is answered, it is waiting for the held job to stop.
  await call('datasets.list');
  const closing = assay.close();
  release();
  await Promise.all([deleting, closing]);
  assay = await openAssay({ folder: workspace, resources });
  expect((await call('datasets.list')).map(({ id }) => id)).toEqual([b]);
});
