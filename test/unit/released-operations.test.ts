import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { brotliDecompressSync } from 'node:zlib';
import { afterAll, beforeAll, describe, expect, test, vi } from 'vitest';
import { openAssay } from '../../src-main/procedures/assay';
import { resources, scratch } from '../support/assay';

const files = scratch();

/** `test/workspaces/make-format-1-operations.mjs` made these. The second is from the last build that wrote format 1. */
describe.each(['operations-by-0.1.0', 'operations-with-verdicts'])('the format 1 workspace %s', (name) => {
  let [assay, answers] = [];
  let clock = '2024-01-31T10:59:59.500Z';
  const parent = dirname(files.path());
  const call = (procedure, input = {}) => assay.call(procedure, input);
  const wait = ({ id }) => call('operations.wait', { operationId: id });
  const withoutStage = ({ step, ...rest }) => rest;

  beforeAll(async () => {
    const archive = readFileSync(resolve(import.meta.dirname, `../workspaces/${name}.tar.br`));
    execFileSync('tar', ['-xf', '-'], { cwd: parent, input: brotliDecompressSync(archive) });
    answers = JSON.parse(readFileSync(join(parent, 'answers.json'), 'utf8'));
    assay = await openAssay({ folder: join(parent, 'workspace'), resources, now: () => clock });
    for (const { id, name, connection } of await call('datastores.list'))
      await call('datastores.update', { datastoreId: id, connection: { ...connection, path: join(parent, name) } });
  });
  afterAll(() => assay.close());

  test('shows its operations, jobs and schedules as the release that wrote it did', async () => {
    const statuses = ['success', 'success', 'failure', 'aborted', 'aborted', 'aborted'];
    expect(answers.operations.map(({ status }) => status)).toEqual(statuses);
    for (const operation of answers.operations) expect(await wait(operation)).toMatchObject(withoutStage(operation));
    expect(await call('operations.list', { filter: { statuses: ['aborted'], search: 'analyst' } })).toMatchObject({
      total: 3,
    });
    expect(await call('operations.days')).toEqual([{ day: '2024-01-31', count: 6 }]);
    expect(answers.jobs.map(({ status }) => status)).toEqual(['interrupted', 'succeeded']);
    expect(await call('jobs.list')).toEqual(answers.jobs.map((job) => ({ ...withoutStage(job), stage: '' })));
    expect(await call('schedules.list')).toEqual(answers.schedules.map((each) => ({ ...each, startFailure: null })));
  });

  test('resumes what was aborted or killed, and makes no dataset or version twice', async () => {
    for (const { id } of answers.operations.filter(({ status }) => status === 'aborted'))
      expect(await wait(await call('operations.resume', { operationId: id }))).toMatchObject({
        id,
        status: 'success',
        counts: { tablesDone: 8, records: 24 },
      });
    expect((await call('datasets.list')).map(({ version }) => version.number)).toEqual(Array(18).fill(1));
  });

  test('reruns an operation under the next id', async () => {
    const rerun = await wait(await call('operations.rerun', { operationId: 2 }));
    expect(rerun).toMatchObject({
      id: 7,
      verdict: { status: 'passed' },
      results: [{ unchanged: true }, { unchanged: true }],
    });
  });

  test('runs its schedule when that is due, and not before', async () => {
    const lastRun = async () => (await call('schedules.list'))[0].lastRun;
    assay.startSchedules(2);
    await new Promise((resolve) => setTimeout(resolve, 200));
    expect(await lastRun()).toBeNull();
    clock = '2024-01-31T11:00:00.000Z';
    expect(await wait(await vi.waitUntil(lastRun, 30_000))).toMatchObject({ id: 8, status: 'success' });
  });
});
