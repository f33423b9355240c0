import { appendFileSync, readFileSync, renameSync, rmSync, truncateSync, watch, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setImmediate as breathe } from 'node:timers/promises';
import { expect, onTestFinished, test } from 'vitest';
import { openAssay } from '../../src-main/procedures/assay';
import { driving, resources, runs, scratch } from '../support/assay';
import { seeded } from '../support/seeded.mjs';
import { filesIn, host, orders } from './host';

const files = scratch();
const { seed, numRuns } = runs(1);
const { below } = seeded(seed);
const timeout = 60_000 * numRuns;

async function open(folder) {
  const assay = await openAssay({ folder, resources });
  onTestFinished(() => assay.close());
  return { ...driving(() => assay, files), assay };
}

const [before, after] = ['a', 'b'].map((letter) => `n,text\n${`1,${letter.repeat(200)}\n`.repeat(5000)}`);
const changes = {
  grows: (path) => appendFileSync(path, after.slice(7)),
  'is emptied': (path) => truncateSync(path),
  'is cut short': (path) => truncateSync(path, 7 + 203 * 1000),
  'is overwritten': (path) => writeFileSync(path, after, { flag: 'r+' }),
  'is replaced': (path) => renameSync(files.write(after), path),
  vanishes: (path) => rmSync(path),
};

test.each(['kept', 'temporary'].flatMap((kind) => Object.keys(changes).map((change) => [change, kind])))(
  'a file that %s during its import into a %s workspace is read as it was or is, or refused',
  { timeout },
  async (change, kind) => {
    const { assay, call, ended } = await open(kind === 'kept' ? files.path() : undefined);
    const { folder } = await call('workspace.status');
    for (let round = 0; round < numRuns; round++) {
      for (const moment of ['Copying', 'copy begun', 'Reading']) {
        const path = files.write(before);
        let changed;
        const act = async (turns) => {
          while (turns-- > 0) await breathe();
          changes[change](path);
        };
        const watcher = watch(join(folder, 'data/originals'), () => moment === 'copy begun' && (changed ??= act(0)));
        const stop = assay.listen(({ job }) => job?.stage === moment && (changed ??= act(below(2 ** below(7)))));
        const { status, error, datasetId } = await ended(call('imports.start', { path }));
        await changed;
        watcher.close();
        stop();
        if (status === 'succeeded') {
          const copy = files.path();
          await ended(call('exports.table', { datasetId, path: copy }));
          const read = readFileSync(copy, 'utf8');
          expect(read === before || read === readFileSync(path, 'utf8')).toBe(true);
          await call('datasets.delete', { datasetId });
        } else expect(error.message).toMatch(/changed while|no file at|is empty/);
        expect([await call('datasets.list'), filesIn(join(folder, 'data/originals'))]).toEqual([[], []]);
      }
    }
  },
);

test('a version keeps its file if something fails after it is recorded', async () => {
  const folder = files.path();
  const { assay, load } = await open(folder);
  assay.listen(({ type }) => {
    if (type === 'dataset') throw new Error('A listener failed.');
  });
  await load('n\n1\n');
  expect(filesIn(join(folder, 'data/originals'))).toHaveLength(1);
});

test('a catalog that is cut at any length gives way to its copy', { timeout }, async () => {
  const folder = files.path();
  const first = await open(folder);
  const dataset = await first.load(orders(10));
  await first.assay.close();
  const catalog = join(folder, 'catalog.sqlite');
  for (let round = 0; round < 6 * numRuns; round++) {
    const { length } = readFileSync(catalog);
    truncateSync(catalog, [0, 100, length - 1, length - 4096][round] ?? below(length));
    const { assay, call, page } = await open(folder);
    expect([round, (await call('workspace.status')).warnings]).toEqual([
      round,
      [expect.stringMatching(/last good copy/)],
    ]);
    expect((await page(dataset)).rows).toHaveLength(10);
    await assay.close();
  }
});

test('a second process is refused, and touches nothing of the first', async () => {
  const folder = files.path();
  const first = await host();
  await first.call('open', { folder, resources });
  const { call, finish, page } = driving(() => first, files);
  const drafts = ['data/assay-scratch/draft', 'catalog.sqlite.1'];
  for (const draft of drafts) writeFileSync(join(folder, draft), '');
  const job = await call('imports.start', { path: files.write(orders(5000)) });
  await expect(openAssay({ folder, resources })).rejects.toThrow(/open in another Assay/);
  expect((await page({ id: (await finish(job)).datasetId })).rows).toHaveLength(5000);
  expect(filesIn(folder)).toEqual(expect.arrayContaining(drafts));
  await first.kill();
  expect(await (await open(folder)).call('datasets.list')).toHaveLength(1);
});
