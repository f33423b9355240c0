import { spawnSync } from 'node:child_process';
import { chmodSync, mkdirSync, readdirSync, readFileSync, rmSync, statfsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { driving, resources, runs, scratch } from '../support/assay';
import { seeded } from '../support/seeded.mjs';
import { bareWorkspace, filesIn, host, orders } from './host';
import { idle, jobKinds, jobStarters } from './jobs';

const files = scratch();
const { seed, numRuns } = runs(1);
const rows = 500;
const source = files.write(orders(rows));

/** A real file system of 32 MB over a folder, which only the process that is started under it has. Linux only. */
const onSmallDisk = (folder, options = 'size=32m') => [
  ...['unshare', '--map-root-user', '--mount', 'sh', '-c'],
  ...[`mount -t tmpfs -o ${options} tmpfs "$0" && exec "$@"`, folder],
];
const newFolder = () => {
  const folder = files.path('disk');
  mkdirSync(folder);
  return folder;
};
const [probe, ...probeArguments] = [...onSmallDisk(newFolder()), 'true'];
const canMount = spawnSync(probe, probeArguments).status === 0;
/** Root obeys permissions once it has given up its capabilities. */
const asUser = process.getuid?.() === 0 ? ['setpriv', '--bounding-set=-all', '--inh-caps=-all'] : [];

async function start(disk, before) {
  const child = await host(before);
  const steps = driving(() => child, files);
  const open = () => steps.call('open', { folder: join(disk, 'workspace'), resources });
  await open();
  const add = async () => (await steps.finish(steps.call('imports.start', { path: source }))).datasetId;
  const setting = { datasetId: await add(), other: await add(), source, out: disk };
  await idle(steps);
  return { ...steps, child, open, setting, starters: jobStarters(steps, setting) };
}

/** The failure of a job, whether it was refused or began. */
const failureOf = ({ finish }, starter) =>
  finish(starter()).then(
    () => null,
    ({ code, message }) => ({ code, message }),
  );

async function expectUnharmed({ call, page, finish, open, setting, starters }, workspace) {
  await finish(starters.analysis());
  await finish(starters.import());
  // A new delivery runs the dataset's steps again, and one of them may remove duplicates.
  const { steps } = await call('datasets.get', { datasetId: setting.datasetId });
  if (steps.length > 0)
    await finish(call('steps.remove', { datasetId: setting.datasetId, stepIds: steps.map(({ id }) => id) }));
  await idle({ call });
  await call('close');
  const before = filesIn(workspace);
  await open();
  expect(filesIn(workspace)).toEqual(before);
  expect((await call('workspace.status')).warnings).toEqual([]);
  for (const datasetId of [setting.datasetId, setting.other]) {
    expect((await page({ id: datasetId })).rows).toHaveLength(rows);
    await call('datasets.delete', { datasetId });
  }
  await call('close');
  expect(filesIn(workspace).filter((name) => name !== 'assay.log')).toEqual(bareWorkspace);
}

test.runIf(canMount)(
  'a full disk is named by every job, and harms nothing',
  { timeout: 120_000 * numRuns },
  async () => {
    const { below } = seeded(seed);
    const disk = newFolder();
    const steps = await start(disk, onSmallDisk(disk, `size=${32 * numRuns}m`));
    const seen = `/proc/${steps.child.pid}/root${disk}`;
    const filler = join(seen, 'filler');
    const leave = (bytes) => {
      const { bavail, bsize } = statfsSync(seen);
      spawnSync('fallocate', ['--length', String(bavail * bsize - bytes), filler]);
    };
    const failures = [];
    for (let round = 0; round < numRuns; round++) {
      for (const kind of jobKinds) {
        // Room for the catalog lets the job begin, and with more each time it gets further.
        for (let room = 1 + below(2 ** 13); room < 2 ** 22; room = 2 ** 15 + room * 5) {
          leave(readFileSync(join(seen, 'workspace/catalog.sqlite')).length + room);
          const failure = await failureOf(steps, steps.starters[kind]);
          rmSync(filler, { force: true });
          await idle(steps);
          if (!failure) break;
          failures.push({ kind, ...failure });
        }
      }
    }
    expect(failures.length).toBeGreaterThan(jobKinds.length / 2);
    expect(failures.filter(({ message }) => !/disk is full/.test(message))).toEqual([]);
    expect(readdirSync(seen).filter((name) => name.endsWith('.part'))).toEqual([]);

    // Part of the catalog fits, which the system reports as a short write and not as an error.
    leave(8192);
    const { datasetId } = steps.setting;
    await expect(steps.call('datasets.update', { datasetId, name: 'new' })).rejects.toThrow(/disk is full/);
    await steps.call('close');
    await steps.open().catch(({ message }) => (expect(message).toMatch(/disk is full/), rmSync(filler), steps.open()));
    expect((await steps.call('datasets.get', { datasetId })).name).toBe('table');
    rmSync(filler, { force: true });
    await expectUnharmed(steps, join(seen, 'workspace'));
  },
);

test.runIf(canMount).each([
  ['read-only', 'ro', /not allowed/],
  ['too small', 'size=4k', /disk is full/],
])('a workspace cannot be made on a disk that is %s', async (_, options, message) => {
  const folder = newFolder();
  const child = await host(onSmallDisk(folder, options));
  await expect(child.call('open', { folder, resources })).rejects.toThrow(message);
});

test.skipIf(process.platform === 'win32')('read-only folders are named, and harm nothing', async () => {
  const disk = newFolder();
  const steps = await start(disk, asUser);
  const workspace = join(disk, 'workspace');
  const readOnly = async (folder, work) => {
    chmodSync(folder, 0o500);
    onTestFinished(() => chmodSync(folder, 0o700));
    await work();
    chmodSync(folder, 0o700);
  };
  const expectRefused = async (kind) =>
    expect([kind, await failureOf(steps, steps.starters[kind])]).toMatchObject([kind, { code: 'storage_failed' }]);

  writeFileSync(join(disk, 'out.csv'), 'earlier');
  const needs = {
    '..': ['CSV export', 'Excel export', 'Parquet export', 'archive', 'report'],
    '.': ['import'],
    results: ['import', 'profile', 'analysis', 'correlation', 'cleansing', 'duplicates'],
    'data/originals': ['import'],
    'data/analyses': ['analysis'],
    'data/assay-scratch': ['analysis', 'Parquet export'],
  };
  for (const [folder, kinds] of Object.entries(needs))
    for (const kind of kinds) await readOnly(join(workspace, folder), () => expectRefused(kind));
  expect([readdirSync(disk).sort(), readFileSync(join(disk, 'out.csv'), 'utf8')]).toEqual([
    ['out.csv', 'workspace'],
    'earlier',
  ]);

  await steps.call('close');
  await readOnly(join(workspace, 'data'), () => expect(steps.open()).rejects.toThrow(/not allowed/));
  await steps.open();
  await expectUnharmed(steps, workspace);
});
