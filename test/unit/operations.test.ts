import { cpSync, renameSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { nextRuns } from '../../src-main/procedures/schedules/timing';
import { openAssay } from '../../src-main/procedures/assay';
import { driving, resources, scratch } from '../support/assay';
import { operating, sales } from '../support/operating';

const files = scratch();
let [assay, workspace, clock] = [];
const steps = driving(() => assay, files);
const { call } = steps;
const { folder, start, wait, run } = operating(steps);
const open = async () => void (assay = await openAssay({ folder: workspace, resources, now: () => clock }));

beforeEach(() => {
  [workspace, clock] = [files.path('workspace'), '2024-01-31T10:20:00.000Z'];
  return open();
});
afterEach(() => assay.close());

const many = (count) => Object.fromEntries(Array.from({ length: count }, (_, n) => [`t${n}.csv`, sales(1, 20 + n)]));
const underWay = ({ id }) =>
  vi.waitUntil(async () => (await call('operations.get', { operationId: id })).counts.records > 0, {
    interval: 2,
    timeout: 30_000,
  });

test('an aborted operation resumes under its id, and skips the tables that it had read', async () => {
  const store = await folder(many(12));
  const started = await start(store.id);
  const operationId = started.id;
  await underWay(started);
  await expect(call('operations.delete', { operationId })).rejects.toMatchObject({ code: 'conflict' });
  expect(await call('operations.abort', { operationId })).toMatchObject({ status: 'aborted' });
  const done = (await wait(started)).results.find(({ status }) => status === 'read');
  store.put(done.table, '');

  const resumed = await wait(await call('operations.resume', { operationId }));
  expect(resumed).toMatchObject({ id: operationId, status: 'success', counts: { tablesDone: 12 } });
  await expect(call('operations.resume', { operationId })).rejects.toMatchObject({ code: 'conflict' });
  expect(await wait(await call('operations.rerun', { operationId }))).toMatchObject({
    id: operationId + 1,
    status: 'warning',
  });
  await call('operations.delete', { operationId });
  expect((await call('operations.list')).total).toBe(1);
});

test('what a crash leaves reads as aborted, and resumes with no dataset or version made twice', async () => {
  const started = await start((await folder(many(12))).id);
  await underWay(started);
  // The copy is what a kill at this moment would leave, since nothing is saved while it is taken.
  const left = files.path('left');
  cpSync(workspace, left, { recursive: true, filter: (path) => !/assay-scratch|tables|\.sqlite\.\d+$/.test(path) });
  await assay.close();
  workspace = left;
  await open();
  expect(await wait(started)).toMatchObject({ status: 'aborted', message: expect.stringContaining('closed') });
  expect(await wait(await call('operations.resume', { operationId: started.id }))).toMatchObject({ status: 'success' });
  expect((await call('datasets.list')).map(({ version }) => version.number)).toEqual(Array(12).fill(1));
});

test("a pattern's rows are read again from the workspace when their columnar copy is gone", async () => {
  const { results } = await run((await folder({ 'a1.csv': 'n,N\n1,x\n', 'a2.csv': 'N,n\ny,2\n' }, ['a?.csv'])).id);
  await assay.close();
  const copy = files.path('copy');
  cpSync(workspace, copy, { recursive: true, filter: (path) => !path.endsWith('tables') });
  workspace = copy;
  await open();
  expect((await steps.page({ id: results[0].datasetId })).rows.map(({ cells }) => cells)).toEqual([
    ['1', 'x'],
    ['2', 'y'],
  ]);
});

test('runs are searched, filtered, and counted by local day', async () => {
  const [one, other] = [await folder({ 'pears.csv': sales(1, 3) }), await folder({ 'plums.csv': '' })];
  await run(one.id);
  clock = '2024-01-31T23:30:00.000Z';
  await run(one.id, { type: 'scan' });
  await run(other.id);
  const ids = async (filter, more = {}) =>
    (await call('operations.list', { filter, ...more })).items.map(({ id }) => id);
  expect(await ids({})).toEqual([3, 2, 1]);
  expect(await ids({}, { descending: false, offset: 1, limit: 1 })).toEqual([2]);
  expect(await ids({ types: ['scan'] })).toEqual([2]);
  expect(await ids({ statuses: ['failure'] })).toEqual([3]);
  expect(await ids({ search: 'PEAR' })).toEqual([2, 1]);
  expect(await ids({ search: '#2' })).toEqual([2]);
  expect(await ids({ table: 'plums.csv', datastoreId: other.id })).toEqual([3]);
  expect(await ids({ day: '2024-02-01', utcOffset: 60 })).toEqual([3, 2]);
  expect(await call('operations.days', { filter: { utcOffset: 60 } })).toEqual([
    { day: '2024-01-31', count: 1 },
    { day: '2024-02-01', count: 2 },
  ]);
  const durations = (await call('operations.list', { sort: 'duration' })).items.map(({ durationMs }) => durationMs);
  expect(durations).toEqual(durations.toSorted((a, b) => b - a));
});

test.each([
  [{ kind: 'hourly', every: 5, minute: 15 }, '01-31T15:15 01-31T20:15 02-01T01:15'],
  [{ kind: 'daily', every: 2, time: '11:00' }, '01-31T11:00 02-02T11:00 02-04T11:00'],
  [{ kind: 'weekly', days: [0, 5], time: '06:05' }, '02-02T06:05 02-04T06:05 02-09T06:05'],
  [{ kind: 'monthly', every: 1, day: 31, time: '00:00' }, '02-29T00:00 03-31T00:00 04-30T00:00'],
  [{ kind: 'cron', expression: '00  12 * * 1-5' }, '01-31T12:00 02-01T12:00 02-02T12:00'],
])('%j runs at the times worked out by hand', (timing, times) => {
  expect(nextRuns(timing, clock, clock, 3).map((time) => time.slice(5, 16))).toEqual(times.split(' '));
});

test.each(['00 00 /1 *', '0 0 * * * *', '61 0 * * *', '0 0 30 2 *', 'a b c d e', ''])(
  'the crontab "%s" is refused',
  (expression) =>
    expect(call('schedules.preview', { timing: { kind: 'cron', expression } })).rejects.toMatchObject({
      code: 'invalid_input',
    }),
);

test('a schedule survives a restart, makes up its missed runs once, and never overlaps itself', async () => {
  const settings = { type: 'profile', datastoreId: (await folder(many(6))).id };
  const { id } = await call('schedules.add', { name: 'Hourly', timing: { kind: 'hourly', minute: 0 }, settings });
  await assay.close();
  clock = '2024-02-03T08:30:00.000Z';
  await open();
  const runs = async () => (await call('operations.list', { filter: { scheduleId: id } })).items;
  await sleep(30);
  expect(await runs()).toEqual([]);

  const [running, atOnce] = [new Set(), []];
  assay.listen(({ type, operation }) => {
    if (type !== 'operation') return;
    running[operation.status === 'running' ? 'add' : 'delete'](operation.id);
    atOnce.push(running.size);
    clock = '2024-02-03T11:30:00.000Z';
  });
  assay.startSchedules(2);
  await vi.waitUntil(async () => (await runs()).filter(({ status }) => status === 'success').length === 2, 30_000);
  await sleep(30);
  expect((await runs()).map(({ schedule }) => schedule.name)).toEqual(['Hourly', 'Hourly']);
  expect(Math.max(...atOnce)).toBe(1);
  expect((await call('schedules.list'))[0].nextRuns[0]).toBe('2024-02-03T12:00:00.000Z');

  await call('schedules.update', { scheduleId: id, enabled: false });
  clock = '2024-02-04T11:30:00.000Z';
  await call('schedules.update', { scheduleId: id, enabled: true });
  await sleep(30);
  expect(await runs()).toHaveLength(2);
});

// Windows does not let a folder with open files be moved.
test.skipIf(process.platform === 'win32')(
  'a schedule that cannot start says so once, and starts when it can',
  async () => {
    const settings = { type: 'scan', datastoreId: (await folder(many(1))).id };
    await call('schedules.add', { name: 'Hourly', timing: { kind: 'hourly', minute: 0 }, settings });
    const schedule = async () => (await call('schedules.list'))[0];
    const told = [];
    assay.listen(({ notification }) => notification && told.push(notification.title));
    renameSync(workspace, `${workspace}-away`);
    clock = '2024-01-31T11:00:30.000Z';
    assay.startSchedules(2);
    await vi.waitUntil(() => told.length > 0, 30_000);
    await sleep(30);
    expect(told).toEqual(['The schedule Hourly could not start']);
    expect(await schedule()).toMatchObject({ lastRun: null, startFailure: { at: clock, message: expect.any(String) } });

    renameSync(`${workspace}-away`, workspace);
    await vi.waitUntil(async () => (await schedule()).lastRun?.endedAt && !(await schedule()).startFailure, 30_000);
    expect((await schedule()).lastRun).toMatchObject({ status: 'warning', verdict: { status: 'not_checked' } });
  },
);
