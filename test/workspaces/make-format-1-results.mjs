// node test/workspaces/make-format-1-results.mjs BUILT_CHECKOUT NAME
// Packs a workspace in which a release of format 1 found problems, inferred checks and compared two deliveries.
import { execFileSync } from 'node:child_process';
import { globSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { parcels } from '../support/deliveries.mjs';

const [release, archiveName] = process.argv.slice(2);
const built = await import(pathToFileURL(globSync(resolve(release, 'out/main/assay-*.js'))[0]));
const openAssay = Object.values(built).find(({ name }) => name === 'openAssay');

const parent = mkdtempSync(join(tmpdir(), 'assay-fixture-'));
const assay = await openAssay({ folder: join(parent, 'workspace'), resources: '' });
const call = assay.as({ user: 'analyst' });
async function finish(name, input) {
  const job = await call('jobs.wait', { jobId: (await call(name, input)).id });
  if (job.status !== 'succeeded') throw new Error(`${name}: ${job.error?.message}`);
  for (const { id } of await call('jobs.list', {})) await call('jobs.wait', { jobId: id });
  return job;
}
function deliver(month, datasetId) {
  const path = join(parent, 'parcels.csv');
  writeFileSync(path, parcels(month));
  return finish('imports.start', { datasetId, path });
}

const { datasetId } = await deliver(1);
const { version } = await call('datasets.get', { datasetId });
await deliver(2, datasetId);
const sides = { old: { datasetId, versionId: version.id }, new: { datasetId } };
await finish('comparisons.run', { ...sides, key: ['town', 'sent'] });
await finish('problems.find', { datasetId });
const findingId = (await call('problems.get', { datasetId })).findings.at(-1).id;
await call('problems.dismiss', { datasetId, findingId, dismissed: true });
await finish('inference.run', { datasetId, level: 5, asDraft: false });
const checkId = (await call('checks.list', { datasetId })).at(-1).id;
await call('checks.update', { checkId, status: 'archived' });

const answers = {
  sides,
  comparison: await call('comparisons.get', sides),
  problems: await call('problems.get', { datasetId }),
  checks: await call('checks.list', { datasetId }),
};
await assay.close();
writeFileSync(join(parent, 'answers.json'), JSON.stringify(answers));
const archive = join(import.meta.dirname, `${archiveName}.tar.gz`);
const packed = ['--owner=0', '--group=0', '--numeric-owner', 'workspace', 'answers.json'];
execFileSync('tar', ['-czf', archive, '--exclude=workspace/data/tables/*', ...packed], { cwd: parent });
rmSync(parent, { recursive: true });
