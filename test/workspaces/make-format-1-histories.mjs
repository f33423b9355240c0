// node test/workspaces/make-format-1-histories.mjs BUILT_CHECKOUT NAME
// Has a release of format 1 take datasets through many histories, and packs the workspace with what that release gave.
import { execFileSync, spawnSync } from 'node:child_process';
import { globSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { brotliCompressSync } from 'node:zlib';
import { parcels } from '../support/deliveries.mjs';

const [release, archiveName] = process.argv.slice(2);
const built = await import(pathToFileURL(globSync(resolve(release, 'out/main/assay-*.js'))[0]));
const openAssay = Object.values(built).find(({ name }) => name === 'openAssay');

const parent = mkdtempSync(join(tmpdir(), 'assay-fixture-'));
const assay = await openAssay({ folder: join(parent, 'workspace'), resources: '' });
const call = assay.as({ user: 'analyst' });
const settle = async () => {
  for (const { id } of await call('jobs.list', {})) await call('jobs.wait', { jobId: id });
};
const finish = async (name, input) => {
  const job = await call('jobs.wait', { jobId: (await call(name, input)).id });
  if (job.status !== 'succeeded') throw new Error(`${name}: ${job.error?.message}`);
  await settle();
  return job;
};
const delivery = (month, folder = parent, name = `month-${month}.csv`) => {
  writeFileSync(join(folder, name), parcels(month));
  return join(folder, name);
};

const fix = (column, text) => async (datasetId) => {
  await finish('problems.find', { datasetId });
  const { findings } = await call('problems.get', { datasetId });
  const finding = findings.find((each) => each.column === column && each.suspects.some((cell) => cell.text === text));
  await finish('problems.fix', { datasetId, findingId: finding.id });
};
const check =
  (rule, column, params = {}) =>
  (datasetId) =>
    call('checks.add', { datasetId, specs: [{ rule, columns: [column], params }] });
const configure = (name, settings) => (datasetId) =>
  finish('columns.configure', { datasetId, columns: [{ name, settings }] });
const useVersion = (number) => async (datasetId) => {
  const { versions } = await call('datasets.get', { datasetId });
  await call('datasets.update', { datasetId, versionId: versions[number - 1].id });
};
const deliver = (month) => (datasetId) => finish('imports.start', { datasetId, path: delivery(month) });
const cleanse = (datasetId) => finish('cleansing.apply', { datasetId });
const deduplicate = (columns) => (datasetId) => finish('duplicates.remove', { datasetId, columns });
const removeFuzzy = async (datasetId) => {
  await finish('matching.find', { datasetId, columns: [1, 2, 3, 5] });
  await finish('matching.remove', { datasetId, matchingId: (await call('matching.get', { datasetId })).id });
};
const [town, carrier, region] = [fix('town', 'Hambrug'), fix('carrier', 'Expres'), fix('region', 'South')];
const [numbers, dates] = [check('cleanse_number', 'kilos'), check('cleanse_date', 'sent')];
const upperCase = check('cleanse_text', 'town', { case: 'upper' });

const histories = {
  fixed: [town, region, deduplicate(), carrier],
  reordered: [deduplicate([1, 2]), carrier, town, configure('id', { shouldBeUnique: true })],
  undone: [town, carrier, useVersion(2), region, useVersion(2)],
  redelivered: [town, deduplicate(), deliver(2), carrier],
  'awaiting fixes': [town, carrier, deliver(2)],
  cleansed: [configure('kilos', { businessImpact: 10 }), numbers, dates, check('light', 'kilos'), cleanse, town],
  'cleansed and redelivered': [numbers, dates, cleanse, deliver(2)],
  'upper case': [upperCase, town, cleanse],
  fuzzy: [town, removeFuzzy, carrier],
};

await call('users.add', { name: 'analyst', password: 'fixture password' });
await call('checks.add', { datasetId: null, specs: [{ rule: 'required_column', columns: ['town'] }] });
const { id: ruleId } = await call('rules.save', {
  definition: {
    name: 'light',
    inputs: [{ name: 'kilos', dataType: 'DECIMAL' }],
    conditions: [{ name: 'heavy', when: 'kilos > 50', result: 'INVALID' }],
  },
});
await call('rules.publish', { ruleId });
for (const [name, actions] of Object.entries(histories)) {
  const { datasetId } = await finish('imports.start', { path: delivery(1), name });
  for (const act of actions) await act(datasetId);
}

const inbox = join(parent, 'inbox');
mkdirSync(inbox);
const { id: datastoreId } = await call('datastores.add', {
  name: 'Inbox',
  connection: { kind: 'folder', path: inbox },
});
const scan = async (month) => {
  delivery(month, inbox, 'scanned.csv');
  const { id } = await call('operations.run', { settings: { type: 'scan', datastoreId } });
  return (await call('operations.wait', { operationId: id })).results[0].datasetId;
};
await town(await scan(1));
await scan(2);

const datasets = {};
const out = join(parent, 'out.csv');
for (const { id: datasetId, name, version: inUse } of await call('datasets.list', {})) {
  await finish('analyses.run', { datasetId });
  const recipePath = join(parent, 'recipe.yaml');
  await call('recipes.save', { datasetId, path: recipePath });
  const cleaned = {};
  for (const month of [1, 3]) {
    const command = ['clean', delivery(month), '--recipe', recipePath, '--out', out, '--json'];
    const { stdout } = spawnSync(process.execPath, [resolve(release, 'out/main/cli.js'), ...command]);
    cleaned[month] = { counts: JSON.parse(stdout), file: readFileSync(out, 'utf8') };
  }
  const versions = [];
  for (const { id, number, label, madeFrom } of (await call('datasets.get', { datasetId })).versions) {
    await call('datasets.update', { datasetId, versionId: id });
    await finish('exports.table', { datasetId, path: out, replaceIfExists: true });
    versions.push({ id, number, label, madeFrom, file: readFileSync(out, 'utf8') });
  }
  await call('datasets.update', { datasetId, versionId: inUse.id });
  datasets[name] = {
    datasetId,
    inUse: inUse.id,
    versions,
    checks: (await call('checks.list', { datasetId })).map(({ id, spec, status, fix }) => ({ id, spec, status, fix })),
    analysisIds: (await call('analyses.list', { datasetId })).map(({ id }) => id),
    recipe: readFileSync(recipePath, 'utf8'),
    cleaned,
  };
}
await assay.close();

writeFileSync(join(parent, 'datasets.json'), JSON.stringify(datasets));
const packed = ['--owner=0', '--group=0', '--numeric-owner', 'workspace', 'datasets.json'];
const tar = execFileSync('tar', ['-cf', '-', '--exclude=workspace/data/tables/*', ...packed], {
  cwd: parent,
  maxBuffer: Infinity,
});
// The files are much alike, which gzip's small window cannot see.
writeFileSync(join(import.meta.dirname, `${archiveName}.tar.br`), brotliCompressSync(tar));
rmSync(parent, { recursive: true });
