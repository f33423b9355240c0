import { chmodSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import initSqlJs from 'sql.js';
import { expect, test } from 'vitest';
import { modeWithin } from '../../src-main/engine/export/permissions';
import { openAssay } from '../../src-main/procedures/assay';
import { driving, resources, scratch } from '../support/assay';

const files = scratch();
const table = 'id\n1\n1\n';
const posix = test.skipIf(process.platform === 'win32');

/** Runs some work in the workspace in a folder, and closes it. */
async function inWorkspace(folder, work) {
  const assay = await openAssay({ folder, resources });
  try {
    return await work(driving(() => assay, files));
  } finally {
    await assay.close();
  }
}

/** Every way to save a file, each of which is told to replace it. */
async function savers({ call, finish }, datasetId) {
  const specs = [{ rule: 'unique', columns: ['id'] }];
  const { analysisId } = (await finish(call('analyses.run', { datasetId, specs }))).result;
  const job = (name, input) => (path) => finish(call(name, { ...input, path, replaceIfExists: true }));
  return [
    job('exports.table', { datasetId }),
    job('exports.failing', { analysisIds: [analysisId] }),
    job('exports.archive', { analysisId }),
    job('reports.save', { datasetId }),
    (path) => finish(call('imports.saveReport', { datasetId, path })),
    (path) => call('recipes.save', { datasetId, path }),
    (path) => call('exports.picture', { datasetId, format: 'svg', content: '<svg/>', path, replaceIfExists: true }),
  ];
}

test('no save replaces a file that a dataset was imported from, or a datastore’s, until they are deleted', async () => {
  const folder = files.path('workspace');
  const [first, second, other, stored] = [1, 2, 3, 4].map(() => files.write(table));
  const sqlite = new (await initSqlJs()).Database();
  const database = files.write(sqlite.run('CREATE TABLE t (id)').export(), 'shop.db');
  const [datasetId, otherId] = await inWorkspace(folder, async ({ call, finish }) => {
    const { datasetId } = await finish(call('imports.start', { path: first }));
    await finish(call('imports.start', { path: second, datasetId }));
    await call('datasets.update', { datasetId, name: 'Orders', source: {} });
    await call('datastores.add', { name: 'Drop', connection: { kind: 'folder', path: dirname(stored) } });
    await call('datastores.add', { name: 'Shop', connection: { kind: 'sqlite', path: database } });
    return [datasetId, (await finish(call('imports.start', { path: other }))).datasetId];
  });

  await inWorkspace(folder, async (assay) => {
    const all = await savers(assay, datasetId);
    for (const save of all) {
      for (const path of [first, second]) await expect(save(path)).rejects.toThrow('Orders was imported from');
      await expect(save(other)).rejects.toThrow('was imported from');
      await expect(save(stored)).rejects.toThrow('the datastore Drop');
      await expect(save(database)).rejects.toThrow('the datastore Shop');
    }
    for (const path of [first, second, other, stored]) expect(readFileSync(path, 'utf8')).toBe(table);
    expect(JSON.stringify(await assay.call('datasets.get', { datasetId }))).not.toContain(dirname(first));

    await assay.call('datasets.delete', { datasetId: otherId });
    await all.at(-1)(other);
    expect(readFileSync(other, 'utf8')).toBe('<svg/>');
    await all[0](join(dirname(stored), 'new.csv'));
  });
});

posix('every save is as private as the imported file, even once that has gone', () =>
  inWorkspace(files.path('workspace'), async (assay) => {
    const source = files.write(table);
    chmodSync(source, 0o600);
    const { datasetId } = await assay.finish(assay.call('imports.start', { path: source }));
    rmSync(source);
    for (const save of await savers(assay, datasetId)) {
      const path = files.path('out');
      writeFileSync(path, '', { mode: 0o644 });
      await save(path);
      expect(statSync(path).mode & 0o777).toBe(0o600);
    }
  }),
);

posix('what a file allows its group is not allowed to another group', async () => {
  const folder = dirname(files.write(''));
  const { gid } = statSync(join(folder, 'table.csv'));
  expect(await modeWithin([{ mode: 0o640, gid }], folder)).toBe(0o640);
  expect(await modeWithin([{ mode: 0o640, gid: gid + 1 }], folder)).toBe(0o600);
  expect(await modeWithin([{ mode: 0o664, gid: gid + 1 }], folder)).toBe(0o644);
});
