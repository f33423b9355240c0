import { readdirSync } from 'node:fs';
import { setTimeout } from 'node:timers/promises';
import { resultOf } from '../../src-shared/activity/job';
import { openAssay } from '../../src-main/procedures/assay';
import { cleansers } from './features/work.mjs';

/** Imports a table into a workspace on disk, and prints how long one step on it takes: `steps NAME TABLE FOLDER`. */
const [name, source, folder, ...rest] = process.argv.slice(2);
const assay = await openAssay({ folder: `${folder}/workspace`, resources: '' });
const ended = async (name, input) => assay.call('jobs.wait', { jobId: (await assay.call(name, input)).id });
const { datasetId } = await ended('imports.start', { path: source });
const { profile } = await assay.call('datasets.get', { datasetId });

async function analyse(...specs) {
  const { analysisId } = resultOf(await ended('analyses.run', { datasetId, specs }));
  const { id, countRows, countChecks } = await assay.call('analyses.get', { analysisId });
  if (countChecks.error > 0) throw new Error('A check could not be computed.');
  return { id, countRows };
}

const [email, phone] = cleansers;

async function relate(procedure, request) {
  const columns = rest[0].split(',').map((wanted) => profile.variables.findIndex(({ name }) => name === wanted));
  resultOf(await ended(procedure, { datasetId, columns, ...request }));
  const { correlations, clustering } = await assay.call('relations.get', { datasetId });
  return { result: correlations?.matrices ?? { inertia: clustering.inertia } };
}

/** Each prepares what it needs, and gives the step to time. */
const steps = {
  'cleanse-email': () => () => analyse(email),
  'cleanse-phone': () => () => analyse(phone),
  correlate: () => () => relate('relations.correlate', { methods: rest[1].split(',') }),
  cluster: () => () => relate('relations.cluster'),
  'infer-level-5': () => async () => {
    resultOf(await ended('inference.run', { datasetId, level: 5 }));
    return { countRows: profile.countRows };
  },
  async 'merged-export'() {
    const query = { analysisId: (await analyse(email, phone)).id };
    const columns = [
      ...profile.variables.map((_, column) => ({ column })),
      ...['out_email', 'out_phone'].flatMap((output, check) =>
        [output, 'tag_value', 'tag_category'].map((field) => ({ check, field })),
      ),
    ];
    const target = { path: `${folder}/merged.csv`, replaceIfExists: true };
    return async () => resultOf(await ended('exports.table', { datasetId, query, columns, ...target }));
  },
};

try {
  const step = await steps[name]();
  // The columnar copy is written in the background after an import.
  while (readdirSync(`${folder}/workspace/data/tables`).length === 0) await setTimeout(50);
  for (const { id } of await assay.call('jobs.list', {})) await assay.call('jobs.wait', { jobId: id });
  const start = performance.now();
  console.log(JSON.stringify({ ...(await step()), seconds: (performance.now() - start) / 1000 }));
} finally {
  await assay.call('datasets.delete', { datasetId });
  await assay.close();
}
