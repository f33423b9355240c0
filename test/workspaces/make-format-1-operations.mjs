// node test/workspaces/make-format-1-operations.mjs BUILT_CHECKOUT NAME
// Has a release of format 1 finish, abort and be killed in operations, and packs the workspace with what that release gave.
import { execFileSync, spawnSync } from 'node:child_process';
import { cpSync, globSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { pathToFileURL } from 'node:url';
import { brotliCompressSync } from 'node:zlib';

const [release, archiveName, toKillIn] = process.argv.slice(2);
const built = await import(pathToFileURL(globSync(resolve(release, 'out/main/assay-*.js'))[0]));
const openAssay = Object.values(built).find(({ name }) => name === 'openAssay');
const open = (folder) => openAssay({ folder, resources: '', now: () => '2024-01-31T10:20:00.000Z' });

async function workUntilKilled(parent) {
  const call = (await open(join(parent, 'workspace'))).as({ user: 'analyst' });
  const addStore = async (name, count) => {
    const path = join(parent, name);
    mkdirSync(path);
    for (let table = 0; table < count; table++)
      writeFileSync(join(path, `${name}${table}.csv`), `id,town\n1,Oslo\n2,Bern\n${table + 3},Graz\n`);
    return (await call('datastores.add', { name, connection: { kind: 'folder', path } })).id;
  };
  const start = async (type, datastoreId) => (await call('operations.run', { settings: { type, datastoreId } })).id;
  const run = async (...settings) => call('operations.wait', { operationId: await start(...settings) });
  const underWay = async (operationId) => {
    while ((await call('operations.get', { operationId })).counts.records === 0) await sleep(1);
  };
  await call('checks.add', { datasetId: null, specs: [{ rule: 'required_column', columns: ['town'] }] });

  const finished = await addStore('finished', 2);
  const { results } = await run('profile', finished);
  const { id: jobId } = await call('analyses.run', { datasetId: results[0].datasetId });
  await call('jobs.wait', { jobId });
  await run('scan', finished);
  const settings = { type: 'scan', datastoreId: finished };
  await call('schedules.add', { name: 'Hourly', timing: { kind: 'hourly', minute: 0 }, settings });

  const gone = await addStore('gone', 0);
  await run('scan', gone);

  const operationId = await start('scan', await addStore('aborted', 8));
  await underWay(operationId);
  await call('operations.abort', { operationId });

  const killed = await addStore('killed', 8);
  await Promise.all([start('scan', killed).then(underWay), start('profile', killed)]);
  await call('imports.start', { path: join(parent, 'killed', 'killed0.csv'), name: 'stranded' });
  process.kill(process.pid, 'SIGKILL');
}

if (toKillIn) await workUntilKilled(toKillIn);
const parent = mkdtempSync(join(tmpdir(), 'assay-fixture-'));
spawnSync(process.execPath, [import.meta.filename, release, archiveName, parent], { stdio: 'inherit' });

// Opening marks what was running as stopped, so the answers come from a copy.
cpSync(join(parent, 'workspace'), join(parent, 'copy'), { recursive: true });
const { call, close } = await open(join(parent, 'copy'));
const { items } = await call('operations.list', { descending: false });
const answers = {
  operations: await Promise.all(items.map(({ id }) => call('operations.get', { operationId: id }))),
  jobs: await call('jobs.list', {}),
  schedules: await call('schedules.list', {}),
};
await close();
writeFileSync(join(parent, 'answers.json'), JSON.stringify(answers));

const leftOut = ['copy', 'workspace/data/tables/*', 'workspace/data/assay-scratch*'].map(
  (path) => `--exclude=./${path}`,
);
const packing = ['-cf', '-', ...leftOut, '--owner=0', '--group=0', '--numeric-owner', '.'];
const tar = execFileSync('tar', packing, { cwd: parent, maxBuffer: Infinity });
writeFileSync(join(import.meta.dirname, `${archiveName}.tar.br`), brotliCompressSync(tar));
rmSync(parent, { recursive: true });
