import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { openAssay } from '../../src-main/procedures/assay';
import { migrations } from '../../src-main/workspace/migrations';
import { resultOf } from '../../src-shared/activity/job';

/** Makes a small workspace with one of everything, and packs it with what it answers, for later versions to open. */
const parent = mkdtempSync(join(tmpdir(), 'assay-fixture-'));
const folder = join(parent, 'workspace');
const assay = await openAssay({ folder, resources: '' });
const call = assay.as({ user: 'analyst' });
const ended = async (started) => call('jobs.wait', { jobId: (await started).id });
const finish = async (name, input) => resultOf(await ended(call(name, input)));
const settle = async () => {
  for (const job of await call('jobs.list', {})) await ended(job);
};

const lines = Array.from({ length: 60 }, (_, row) =>
  [row + 1, row === 7 ? 'Zürch' : ['Zürich', 'Bern'][row % 2], `${row},5`, row % 9, ` u${row}@Example.com`].join(';'),
);
const path = join(parent, 'parcels.csv');
writeFileSync(path, `Parcels by town\n\nid;town;kilos;days;email\n${lines.join('\n')}\n`, 'latin1');
await call('checks.add', { datasetId: null, specs: [{ rule: 'required_column', columns: ['country'] }] });
const { datasetId } = await ended(call('imports.start', { path, source: { sourceType: 'Internal' } }));
await finish('columns.configure', { datasetId, columns: [{ name: 'id', settings: { shouldBeUnique: true } }] });

const ruleWith = (limit) => ({
  name: 'light',
  inputs: [{ name: 'kilos', dataType: 'DECIMAL' }],
  conditions: [{ name: 'heavy', when: `kilos > ${limit}`, result: 'INVALID' }],
  examples: { records: [{ kilos: '99' }], expected: [{ result: 'INVALID' }] },
});
const { id: ruleId } = await call('rules.save', { definition: ruleWith(50) });
await call('rules.publish', { ruleId });
await call('rules.save', { ruleId, definition: ruleWith(40) });
await call('checks.add', {
  datasetId,
  specs: [
    { rule: 'light', columns: ['kilos'] },
    { rule: 'cleanse_email', columns: ['email'] },
  ],
});
const { analysisId } = await finish('analyses.run', { datasetId });
await finish('cleansing.apply', { datasetId });
await finish('steps.add', {
  datasetId,
  steps: [
    { step: 'replace', column: 'town', values: { Zürch: 'Zürich' } },
    { step: 'edit', where: { id: '4' }, column: 'days', from: '3', to: '30' },
    { step: 'replace', column: 'town', values: { Bern: 'Berne' }, enabled: false },
    { step: 'cleanse', rule: 'cleanse_number', columns: ['kilos'] },
    { step: 'readAs', column: 'days', type: 'number' },
    { step: 'deduplicate', columns: ['id'], groups: [{ keep: ['1'], remove: [['2']] }] },
    { step: 'deduplicate', columns: ['email'] },
  ],
});
await finish('imports.start', { datasetId, path });
await settle();
await finish('problems.find', { datasetId });
await finish('relations.correlate', { datasetId, columns: [2, 3] });
await finish('relations.cluster', { datasetId, columns: [2, 3] });
await call('users.add', { name: 'analyst', password: 'fixture password' });
await call('keys.create', { name: 'nightly', scopes: ['read'] });
await call('pipelines.save', {
  definition: {
    name: 'contacts',
    schema: [
      { name: 'id', type: 'int64' },
      { name: 'email', type: 'string' },
    ],
    steps: [{ rule: 'cleanse_email', fields: ['email'] }],
    requestIdField: 'id',
  },
});
await call('records.judge', { rule: 'light', rows: [['1']] });
const settings = { type: 'scan', datastoreId: null };
const { id: scheduleId } = await call('schedules.add', {
  name: 'Daily',
  timing: { kind: 'daily', time: '06:30' },
  settings,
});
await call('schedules.update', { scheduleId, enabled: false });
const { id: operationId } = await call('operations.run', { settings });
await call('operations.wait', { operationId });
await settle();

const page = { datasetId, offset: 0, limit: 100 };
const questions = [
  ...['rules', 'users', 'keys', 'pipelines', 'schedules', 'notifications', 'jobs'].map((kind) => [`${kind}.list`, {}]),
  ...['datasets.get', 'checks.list', 'analyses.list', 'problems.get', 'relations.get'].map((name) => [
    name,
    { datasetId },
  ]),
  ['checks.list', { datasetId: null }],
  ['analyses.get', { analysisId }],
  ['operations.get', { operationId }],
  ['records.counts', {}],
  ['rows.page', page],
  ['rows.page', { ...page, query: { analysisId, filters: [{ kind: 'failing' }] } }],
];
const answers = [];
for (const [name, input] of questions) answers.push([name, input, await call(name, input)]);
await assay.close();

writeFileSync(join(parent, 'answers.json'), JSON.stringify(answers));
const archive = join(process.cwd(), `test/workspaces/format-${migrations.length}.tar.gz`);
execFileSync('tar', ['-czf', archive, '--owner=0', '--group=0', '--numeric-owner', 'workspace', 'answers.json'], {
  cwd: parent,
});
rmSync(parent, { recursive: true });
