import { randomUUID } from 'node:crypto';
import { existsSync, writeFileSync } from 'node:fs';
import { openAssay } from '../../src-main/procedures/assay';
import { Catalog } from '../../src-main/workspace/catalog';

/** Prints how long a workspace takes to `open`, or to `save` a change, after some runs of checks: `history WHAT RUNS FOLDER`. */
const [what, runs, parent] = process.argv.slice(2);
const folder = `${parent}/history-${runs}`;
const open = () => openAssay({ folder, resources: '' });

/** One real scan, which keeps more than any other run of checks, and copies of its records and its result's file. */
async function fill() {
  const assay = await open();
  const ended = async (name, input) => assay.call('jobs.wait', { jobId: (await assay.call(name, input)).id });
  writeFileSync(`${parent}/few.csv`, 'a,b\n1,2\n');
  const { datasetId } = await ended('imports.start', { path: `${parent}/few.csv` });
  await assay.call('checks.add', { datasetId, specs: [{ rule: 'notNull', columns: ['a'] }] });
  const { id: operationId } = await assay.call('operations.run', { settings: { type: 'scan', datastoreId: null } });
  await assay.call('operations.wait', { operationId });
  await assay.close();
  const catalog = await Catalog.open(folder, true, () => {});
  await catalog.write((run) => {
    for (let copy = 1; copy < Number(runs); copy++) {
      const [id, analysisId, resultId] = [randomUUID(), randomUUID(), randomUUID()];
      run(
        'INSERT INTO operations (planId, counts, detailId) SELECT planId, counts, ? FROM operations LIMIT 1',
        randomUUID(),
      );
      run(
        `INSERT INTO jobs (id, status, job, operationId)
        SELECT ?1, status, json_set(job, '$.id', ?1), ?2 FROM jobs WHERE operationId = ?3`,
        ...[id, operationId + copy, operationId],
      );
      run(
        'INSERT INTO analyses SELECT NULL, ?, datasetId, versionId, ?, 0, summary FROM analyses LIMIT 1',
        analysisId,
        resultId,
      );
      writeFileSync(`${folder}/results/${resultId}.sqlite`, '');
    }
  });
  await catalog.close();
}

if (!existsSync(folder)) await fill();
const timed = async (work) => {
  const start = performance.now();
  await work();
  return (performance.now() - start) / 1000;
};
let assay, datasetId;
const opening = await timed(async () => ([{ id: datasetId }] = await (assay = await open()).call('datasets.list', {})));
const saves = [];
for (let count = 0; count < (what === 'save' ? 50 : 0); count++)
  saves.push(await timed(() => assay.call('datasets.update', { datasetId, name: `name ${count}` })));
console.log(JSON.stringify({ seconds: what === 'open' ? opening : Math.max(...saves) }));
await assay.close();
