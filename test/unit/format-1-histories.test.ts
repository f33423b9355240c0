import { readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { parse } from 'yaml';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { sql } from '../../src-main/engine/sql/sql';
import { cellsOf } from '../../src-main/engine/sql/table';
import { openAssay } from '../../src-main/procedures/assay';
import { bytesOf } from '../../src-main/workspace/journal';
import { migrations } from '../../src-main/workspace/migrations';
import { TwinFile } from '../../src-main/workspace/twin-file';
import { openWorkspace } from '../../src-main/workspace/workspace';
import { driving, resources, scratch } from '../support/assay';
import { parcels } from '../support/deliveries.mjs';
import { historiesBy } from '../support/workspaces';

const files = scratch();
const [town, carrier] = ['Replace 2 values in town', 'Replace 1 value in carrier'];
const region = 'Make 1 edit to region, by sent';
const [numbers, dates] = ['Cleanse kilos with the number rule', 'Cleanse sent with the date rule'];
const [applied, waiting, off] = ['applied', 'waiting', 'off'].map((state) => (sentence) => `${state}: ${sentence}`);
/** What test/workspaces/make-format-1-histories.mjs did to each dataset. */
const expectedSteps = {
  fixed: [town, region, 'Remove duplicate rows', carrier].map(applied),
  reordered: ['Remove duplicate rows by name, email', carrier, town].map(applied),
  undone: [applied(town), off(carrier), off(region)],
  redelivered: [waiting(town), applied(carrier)],
  'awaiting fixes': [town, carrier].map(waiting),
  cleansed: [numbers, dates, town].map(applied),
  'cleansed and redelivered': [numbers, dates].map(waiting),
  'upper case': [town, 'Cleanse town with the text rule'].map(applied),
  fuzzy: [town, carrier].map(applied),
  scanned: [waiting(town)],
};
const names = Object.keys(expectedSteps);

describe.each(['0.1.0', '0.2.0'])('a workspace that release %s took through many histories', (release) => {
  const { folder, before } = historiesBy(release, files);
  let assay;
  beforeAll(async () => void (assay = await openAssay({ folder, resources })));
  afterAll(() => assay.close());
  const { call, finish, load } = driving(() => assay, files);
  const detailOf = (name) => call('datasets.get', { datasetId: before[name].datasetId });
  const act = (name, procedure, input = {}) => finish(call(procedure, { datasetId: before[name].datasetId, ...input }));
  const exported = async (datasetId) => {
    const path = files.path('out.csv');
    await finish(call('exports.table', { datasetId, path }));
    return readFileSync(path, 'utf8');
  };
  const fileInUse = (name) => before[name].versions.find(({ id }) => id === before[name].inUse).file;
  const saved = async (name) => {
    const path = files.path('recipe.yaml');
    await call('recipes.save', { datasetId: before[name].datasetId, path });
    return call('recipes.read', { path });
  };
  const cleaned = async (recipe, month) => {
    const { id: datasetId } = await load(parcels(month));
    const { result } = await finish(call('recipes.runSteps', { datasetId, recipe, cleanses: true }));
    return { file: await exported(datasetId), countChangedCells: result.countChangedCells };
  };

  test('has the cells of every version', async () => {
    const workspace = await openWorkspace(historiesBy(release, files).folder);
    onTestFinished(() => workspace.close());
    const unquoted = (line) => line.match(/("[^"]*"|[^,]+)/g).map((cell) => cell.replace(/^"|"$/g, ''));
    for (const { id, file } of names.flatMap((name) => before[name].versions)) {
      const rows = await workspace.tables.use(workspace.datasets.version(id), (table) =>
        workspace.database.background().tuples(sql`SELECT ${cellsOf(table)} FROM ${table.name} ORDER BY rowid`),
      );
      expect(rows).toEqual(file.trimEnd().split(/\r?\n/).slice(1).map(unquoted));
    }
  });

  test.runIf(release === '0.1.0')('keeps its verdicts, though its fixes are no longer checks', async () => {
    const verdicts = (await call('datasets.list')).map(({ verdict }) => verdict);
    expect(verdicts.filter(({ status }) => status === 'not_checked')).toEqual([]);
  });

  test('has its users and rules', async () => {
    expect((await call('workspace.status')).warnings).toEqual([]);
    expect(await assay.accounts.identifyUser('analyst', 'fixture password')).toBeTruthy();
    expect((await call('rules.list')).map(({ published }) => published.name)).toEqual(['light']);
  });

  test.each(names)('has the versions, checks and runs of "%s", and its fixes as steps', async (name) => {
    const { datasetId, inUse, versions, checks, analysisIds } = before[name];
    const detail = await detailOf(name);
    expect(detail.steps.map(({ state, sentence }) => `${state}: ${sentence}`)).toEqual(expectedSteps[name]);
    expect(detail.versions).toMatchObject(versions.map(({ file, ...version }) => version));
    const isKnown = ({ label }) => /^Fixed|^Removed \d+ duplicate/.test(label);
    const standing = detail.versions.filter((version) => isKnown(version) && version.stepId === null);
    expect(standing.map(({ number }) => number)).toEqual(name === 'redelivered' ? [3] : []);
    expect([detail.version.id, await exported(datasetId)]).toEqual([inUse, fileInUse(name)]);
    expect(await call('checks.list', { datasetId })).toMatchObject(checks.filter(({ fix }) => !fix));
    const analyses = await call('analyses.list', { datasetId });
    expect(analyses.map(({ id }) => id)).toEqual(analysisIds);
    for (const { id: analysisId } of analyses) await call('analyses.get', { analysisId });
  });

  test.each(names)('gets from the recipe that it saved for "%s" the files that it got then', async (name) => {
    const recipe = await call('recipes.read', { path: files.write(before[name].recipe, 'recipe.yaml') });
    for (const [month, { file, counts }] of Object.entries(before[name].cleaned))
      expect(await cleaned(recipe, Number(month))).toEqual({ file, countChangedCells: counts.countChangedCells });
  });

  test.each(['fixed', 'reordered', 'undone', 'cleansed', 'upper case'])(
    'now saves a recipe for "%s" that gives what is in use',
    async (name) => expect((await cleaned(await saved(name), 1)).file).toBe(fileInUse(name)),
  );

  test('does not double its steps when its old recipe is dropped on it', async () => {
    await act('cleansed', 'recipes.apply', { recipe: parse(before.cleansed.recipe) });
    expect((await detailOf('cleansed')).steps).toHaveLength(3);
    expect(await exported(before.cleansed.datasetId)).toBe(fileInUse('cleansed'));
  });

  test('keeps a setting that was made after a fix when that fix is switched off', async () => {
    await act('reordered', 'steps.switch', { stepId: (await detailOf('reordered')).steps[1].id, enabled: false });
    expect((await detailOf('reordered')).profile.variables[0].shouldBeUnique).toBe(true);
    expect((await exported(before.reordered.datasetId)).match(/Expres\b|Hambrug/g)).toEqual(['Expres']);
  });

  test('does not run a step again on a version that holds its result', async () => {
    const { version } = await detailOf('fuzzy');
    await act('fuzzy', 'datasets.useDelivery', { versionId: version.id });
    expect((await detailOf('fuzzy')).version.id).toBe(version.id);
  });

  test('refuses to switch off a step whose result cannot be taken out of the version in use', async () => {
    const [{ id: stepId }] = (await detailOf('upper case')).steps;
    await expect(act('upper case', 'steps.switch', { stepId, enabled: false })).rejects.toThrow(/earlier release/);
    await act('upper case', 'datasets.useDelivery', { versionId: before['upper case'].versions[0].id });
    await act('upper case', 'steps.switch', { stepId, enabled: false });
    expect(await exported(before['upper case'].datasetId)).toContain('HAMBRUG');
  });

  test('runs the fixes of earlier deliveries on the next', async () => {
    await act('redelivered', 'imports.start', { path: files.write(parcels(3)) });
    expect(await exported(before.redelivered.datasetId)).toBe(before.redelivered.cleaned[3].file);
  });

  test('reads no raw file with the decimal point that cleansing settled', async () => {
    const heaviest = async (name) => (await detailOf(name)).profile.variables[5].max;
    expect(await heaviest('cleansed and redelivered')).toBeLessThan(10);
    await act('cleansed and redelivered', 'datasets.useDelivery', {
      versionId: before['cleansed and redelivered'].inUse,
    });
    await act('cleansed', 'imports.start', { path: files.write(parcels(3)) });
    for (const name of ['cleansed', 'cleansed and redelivered']) {
      expect(await heaviest(name)).toBeLessThan(10);
      expect(await exported(before[name].datasetId)).toMatch(/,\d\.\d{3},2024-0[23]-02,/);
    }
    expect((await saved('cleansed')).columns).toEqual([{ name: 'kilos', businessImpact: 10 }]);
  });
});

describe('the upgrade from format 1', () => {
  const catalogIn = (folder, name = 'catalog.sqlite') => new DatabaseSync(join(folder, name), { readOnly: true });
  const opened = async (folder, name, input = {}) => {
    const assay = await openAssay({ folder, resources });
    return assay.call(name, input).finally(() => assay.close());
  };

  test('takes in the journal that a crash left, first', async () => {
    const { folder, before } = historiesBy('0.1.0', files);
    using catalog = catalogIn(folder);
    const { datasetId, checks } = before['awaiting fixes'];
    const statements = [['DELETE FROM checks WHERE id = ?', checks.find(({ fix }) => fix).id]];
    const save = catalog.prepare('SELECT number FROM saves').get().number;
    await new TwinFile(folder, 'journal').save(await bytesOf({ save, statements }));
    expect((await opened(folder, 'datasets.get', { datasetId })).steps).toMatchObject([{ sentence: carrier }]);
    expect(readdirSync(folder)).not.toContain('journal.sqlite');
  });

  test('changes no file if it fails, and can be tried again', async () => {
    const { folder, before } = historiesBy('0.1.0', files);
    const paths = readdirSync(folder, { recursive: true }).filter((path) => /sqlite$|originals\/./.test(path));
    const contents = () => paths.map((path) => readFileSync(join(folder, path), 'base64'));
    const asSaved = contents();
    migrations[1].push('SELECT * FROM absent');
    await expect(openAssay({ folder, resources }).finally(() => migrations[1].pop())).rejects.toThrow(
      /could not be upgraded from format 1/,
    );
    expect(contents()).toEqual(asSaved);
    expect((await opened(folder, 'datasets.get', { datasetId: before.fixed.datasetId })).steps).toHaveLength(4);
  });

  test('leaves a version as it is if its fix was archived, or was for a deleted version of that number', async () => {
    const { folder, before } = historiesBy('0.2.0', files);
    {
      using catalog = new DatabaseSync(join(folder, 'catalog.sqlite'));
      const archive = catalog.prepare(
        `UPDATE checks SET record = json_set(record, '$.status', 'archived') WHERE id = ?`,
      );
      archive.run(before.fixed.checks.findLast(({ fix }) => fix).id);
      catalog.prepare(`UPDATE versions SET createdAt = '2999-01-01' WHERE id = ?`).run(before.undone.versions[3].id);
    }
    for (const { datasetId } of [before.fixed, before.undone]) {
      const { versions, steps } = await opened(folder, 'datasets.get', { datasetId });
      expect([versions.at(-1).stepId, steps.at(-1).state]).toEqual([null, 'off']);
    }
  });

  test('is not stopped by the loss of profiles', async () => {
    const { folder } = historiesBy('0.2.0', files);
    using catalog = catalogIn(folder);
    for (const { profileId } of catalog.prepare('SELECT profileId FROM versions').all())
      rmSync(join(folder, 'results', `${profileId}.sqlite`));
    expect(await opened(folder, 'datasets.list')).toHaveLength(names.length);
  });
});
