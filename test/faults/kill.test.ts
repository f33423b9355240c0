import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, readdirSync, readFileSync, watch } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, onTestFinished, test } from 'vitest';
import { openAssay } from '../../src-main/procedures/assay';
import { migrations } from '../../src-main/workspace/migrations';
import { driving, resources, runs, scratch } from '../support/assay';
import { assay as command, cliPath } from '../support/cli';
import { seeded } from '../support/seeded.mjs';
import { historiesBy } from '../support/workspaces';
import { bareWorkspace, filesIn, host, orders, specs } from './host';

const files = scratch();
const { seed, numRuns } = runs(1);
const timeout = 60_000 * numRuns;
const rows = 5000;
// As an export writes it.
const text = orders(rows).replaceAll(/ P[^,]*/g, '"$&"');
const source = files.write(text);
const newFolder = () => {
  const folder = files.path('folder');
  mkdirSync(folder);
  return folder;
};

/** Settles when a file whose name fits is made or changed. */
function touched(folder, pattern) {
  return new Promise((resolve) => {
    const watcher = watch(folder, (_, name) => pattern.test(name) && resolve(watcher.close()));
  });
}

let count = 0;
const fillCatalog = (call, datasetId) =>
  call('checks.add', {
    datasetId,
    status: 'archived',
    specs: Array.from({ length: 300 }, (_, index) => ({ ...specs[1], name: `c${index}`, reason: 'x'.repeat(2000) })),
  });

async function save({ call }, { datasetId }) {
  const [{ id }] = await call('checks.add', {
    datasetId,
    status: 'draft',
    specs: [{ ...specs[1], name: `k${++count}` }],
  });
  return async ({ call }) => expect((await call('checks.list', { datasetId })).map(({ id }) => id)).toContain(id);
}

/** Each does one piece of work, and gives a test that it is still there. */
const activities = {
  async 'an import'({ call, finish }) {
    const { datasetId } = await finish(call('imports.start', { path: source }));
    return ({ call }) => call('datasets.get', { datasetId });
  },
  async 'an analysis'({ call, finish }, { datasetId }) {
    const { result } = await finish(call('analyses.run', { datasetId, specs }));
    return async ({ call }) => expect((await call('analyses.get', result)).checks[1].countFailed).toBeGreaterThan(0);
  },
  async steps({ call, finish }, { datasetId }) {
    const row = 2 * ++count;
    const edit = { step: 'edit', where: { id: String(row) }, column: 'paid', from: String((row * 91) % 777), to: '-1' };
    const passing = { step: 'replace', column: 'town', values: { Oslo: `Oslo ${row}` } };
    const { result } = await finish(call('steps.add', { datasetId, steps: [passing, edit] }));
    await finish(call('steps.remove', { datasetId, stepIds: result.stepIds.slice(0, 1) }));
    return async ({ page }) => {
      const { rows } = await page({ id: datasetId });
      expect(rows.find(({ cells }) => cells[0] === String(row)).cells[4]).toBe('-1');
    };
  },
  async 'a delivery that steps run on'({ call, finish }, { datasetId }) {
    await finish(call('steps.add', { datasetId, steps: [{ step: 'cleanse', ...specs[0] }] }));
    await finish(call('imports.start', { datasetId, path: source }));
    const { version } = await call('datasets.get', { datasetId });
    return async ({ call, page }) => {
      expect((await call('datasets.get', { datasetId })).versions.map(({ id }) => id)).toContain(version.deliveryId);
      expect((await page({ id: datasetId })).rows[0].cells[1]).toBe('p0@example.com');
    };
  },
  'a save': save,
  'a save to the journal': save,
  async 'an export'({ call, finish }, { datasetId, exports }) {
    const path = join(exports, `${++count}.csv`);
    await finish(call('exports.table', { datasetId, path }));
    return () => expect(readFileSync(path, 'utf8')).toBe(text);
  },
};

/** Opens a workspace, and closes it after `work`. */
async function opened(folder, work) {
  const assay = await openAssay({ folder, resources });
  try {
    return await work(driving(() => assay, files));
  } finally {
    await assay.close();
  }
}

async function prepare(large) {
  const folder = newFolder();
  return opened(folder, async ({ call, load }) => {
    const { id: datasetId } = await load(text);
    if (large) await fillCatalog(call, datasetId);
    return { folder, datasetId, exports: newFolder() };
  });
}

async function expectSound({ call }) {
  expect((await call('workspace.status')).warnings).toEqual([]);
  for (const { status, error } of await call('jobs.list'))
    if (status !== 'succeeded')
      expect([status, error?.message]).toEqual(['interrupted', expect.stringMatching(/closed/)]);
  for (const { id: datasetId } of await call('datasets.list')) {
    for (const { state } of (await call('datasets.get', { datasetId })).steps) expect(state).toBe('applied');
    const last = { datasetId, offset: rows - 1, limit: 2 };
    expect((await call('rows.page', last)).rows).toHaveLength(1);
    for (const { id: analysisId } of await call('analyses.list', { datasetId, limit: 2 }))
      await call('exports.preview', { datasetId, query: { analysisId }, columns: [{ check: 0, field: 'tag_value' }] });
  }
}

/** Whatever is left when every dataset has been deleted belonged to none. */
async function expectNothingElse(folder) {
  await opened(folder, async ({ call }) => {
    for (const { id } of (await call('operations.list')).items) await call('operations.delete', { operationId: id });
    for (const { id } of await call('datasets.list')) await call('datasets.delete', { datasetId: id });
  });
  expect(filesIn(folder)).toEqual(bareWorkspace);
}

test.each(Object.keys(activities))(
  'a kill during %s loses nothing that was acknowledged',
  { timeout },
  async (name) => {
    const { random } = seeded(seed + name.length);
    const journal = name.endsWith('journal');
    const setting = await prepare(journal);
    const { folder, exports } = setting;
    const proofs = [];
    for (let round = 0; round < numRuns; round++) {
      const child = await host();
      await child.call('open', { folder, resources });
      const jobIds = [];
      const steps = driving(() => child, files);
      const finish = async (started) => (jobIds.push((await started).id), steps.finish(started));
      const lap = async () => proofs.push(await activities[name]({ ...steps, finish }, setting));
      const known = proofs.length;
      await lap();
      // Measuring a lap spreads the kills over the whole of the work, on a machine of any speed.
      const start = performance.now();
      await lap();
      const delay = (performance.now() - start) * random();
      const working = (async () => {
        for (;;) await lap();
      })().catch(({ code, message }) => (code === 'died' ? code : message));
      await sleep(delay);
      await child.kill();
      expect(await working).toBe('died');
      if (journal) expect(readdirSync(folder)).toContain('journal.sqlite');

      await opened(folder, async (after) => {
        for (const jobId of jobIds) await after.call('jobs.wait', { jobId });
        for (const proof of proofs.slice(round === numRuns - 1 ? 0 : known)) await proof(after);
        if (name === 'an export') {
          await activities[name](after, setting);
          for (const file of readdirSync(exports))
            expect([file, readFileSync(join(exports, file), 'utf8') === text]).toEqual([
              expect.stringMatching(/^\d+\.csv$/),
              true,
            ]);
        }
        if (name !== 'an import' || round % 5 === 0 || round === numRuns - 1) await expectSound(after);
      });
    }
    await expectNothingElse(folder);
  },
);

test('a kill during a migration leaves a workspace that opens, with each part run once', { timeout }, async () => {
  const { below } = seeded(seed);
  const { folder, datasetId } = await prepare(true);
  const released = migrations.length;
  onTestFinished(() => void (migrations.length = released));
  for (let round = 0; round < numRuns; round++) {
    // It fails if it is taken twice, or if the step before it was not.
    migrations.push([`CREATE TABLE step${round} AS SELECT count(*) FROM ${round ? `step${round - 1}` : 'checks'}`]);
    const child = await host();
    const saving = touched(folder, /^catalog/);
    child.call('open', { folder, resources, steps: migrations.slice(released) }).catch(() => {});
    await saving;
    await sleep(below(12));
    await child.kill();
    await opened(folder, async (after) => {
      await expectSound(after);
      const checks = await after.call('checks.list', { datasetId });
      expect(checks.filter(({ status }) => status === 'archived')).toHaveLength(300);
    });
  }
  await expectNothingElse(folder);
});

test('a kill while format 1 is upgraded leaves the old workspace or the new, whole', { timeout }, async () => {
  const { below } = seeded(seed);
  for (let round = 0; round < 2 * numRuns; round++) {
    const { folder, before } = historiesBy('0.1.0', files);
    const catalog = readFileSync(join(folder, 'catalog.sqlite'));
    const child = await host();
    // The upgrade writes its new results first, and the catalog last.
    const reached = round % 2 ? touched(folder, /^catalog/) : touched(join(folder, 'results'), /./);
    child.call('open', { folder, resources }).catch(() => {});
    await reached;
    await sleep(below(round % 2 ? 30 : 10));
    await child.kill();
    const left = readFileSync(join(folder, 'catalog.sqlite'));
    // An SQLite file has its user_version at this offset.
    expect(left.equals(catalog) || left.readInt32BE(60) === migrations.length).toBe(true);
    await opened(folder, async ({ call, finish }) => {
      expect((await call('workspace.status')).warnings).toEqual([]);
      const { datasetId, versions } = before.fixed;
      const { steps } = await call('datasets.get', { datasetId });
      expect(steps.map(({ state }) => state)).toEqual(Array(4).fill('applied'));
      const path = files.path('out.csv');
      await finish(call('imports.reread', { datasetId }));
      await finish(call('exports.table', { datasetId, path }));
      expect(readFileSync(path, 'utf8')).toBe(versions.at(-1).file);
      const { profile } = await call('datasets.get', { datasetId: before['cleansed and redelivered'].datasetId });
      expect(profile.variables[5].max).toBeLessThan(10);
    });
    await expectNothingElse(folder);
  }
});

test('the next command clears up after one that was killed, and not after one that runs', { timeout }, async () => {
  const { below } = seeded(seed);
  const [temporary, exports] = [newFolder(), newFolder()];
  const env = { ...process.env, TMPDIR: temporary, TEMP: temporary };
  const recipe = files.write(JSON.stringify({ checks: [specs[0]] }), 'recipe.json');
  const clean = (file) => ['clean', file, '--recipe', recipe, '--out', join(exports, 'clean.csv')];
  const start = (file) => {
    const child = spawn(process.execPath, [cliPath, ...clean(file)], { env, stdio: ['pipe', 'ignore', 'ignore'] });
    onTestFinished(() => void child.kill('SIGKILL'));
    return { child, closed: once(child, 'close') };
  };
  const begun = touched(temporary, /^assay/);
  const waiting = start('-');
  await begun;
  const own = readdirSync(temporary);

  for (let round = 0; round < numRuns; round++) {
    const reached = round % 2 ? touched(temporary, /^assay/) : touched(exports, /\.part$/);
    const { child, closed } = start(source);
    await reached;
    if (round % 2) await sleep(below(300));
    child.kill('SIGKILL');
    await closed;
  }
  expect(command(clean(source), { env }).status).toBe(0);
  expect([readdirSync(temporary), readdirSync(exports)]).toEqual([own, ['clean.csv']]);
  waiting.child.stdin.end(text);
  expect([(await waiting.closed)[0], readdirSync(temporary)]).toEqual([0, []]);
});
