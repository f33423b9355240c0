import { readdirSync } from 'node:fs';
import { setTimeout } from 'node:timers/promises';
import { resultOf } from '../../src-shared/job';
import { openAssay } from '../../src-main/procedures/assay';

/** Imports a table into a workspace on disk, and prints how long one step on it takes: `steps NAME TABLE FOLDER`. */
const [name, source, folder, ...rest] = process.argv.slice(2);
const assay = await openAssay({ folder: `${folder}/workspace`, resources: '' });
const ended = async (name, input) => assay.call('jobs.wait', { jobId: (await assay.call(name, input)).id });
const { datasetId } = await ended('imports.start', { path: source });
const { profile } = await assay.call('datasets.get', { datasetId });

const check = (rule, columns, params = {}) => ({ rule, columns, params });
async function analyse(...specs) {
  const { analysisId } = resultOf(await ended('analyses.run', { datasetId, specs }));
  const { id, countRows, countChecks } = await assay.call('analyses.get', { analysisId });
  if (countChecks.error > 0) throw new Error('A check could not be computed.');
  return { id, countRows };
}

const [email, phone] = [check('cleanse_email', 'email'), check('cleanse_usa_phone', 'phone')];
const rowChecks = [
  ...['order_id', 'customer_id', 'email', 'phone'].map((column) => check('notNull', column)),
  check('anyNotNull', ['email', 'phone']),
  check('expectedValues', 'status', { list: ['delivered', 'shipped', 'paid', 'open'] }),
  check('notNegative', 'billed'),
  check('notNegative', 'paid'),
  check('between', 'age', { min: 18, max: 80 }),
  check('between', 'quantity', { min: 1, max: 12 }),
  check('lessThan', 'unit_price', { value: 300 }),
  check('notFuture', 'updated_at'),
  check('betweenTimes', 'order_date', { min_time: '2019-06-01', max_time: '2025-12-31' }),
  check('matchesPattern', 'zip', { pattern: '\\d{5}' }),
  check('matchesPattern', 'customer_id', { pattern: '[A-Z]\\d+' }),
  check('minLength', 'last_name', { value: 2 }),
  check('maxLength', 'state', { value: 2 }),
  check('lessThanField', 'paid', { field_name: 'billed' }),
  check('greaterThanField', 'updated_at', { field_name: 'order_date' }),
  check('predictedBy', 'billed', { expression: 'quantity * unit_price', tolerance: 0.01 }),
];

async function relate(procedure, request) {
  const columns = rest[0].split(',').map((wanted) => profile.variables.findIndex(({ name }) => name === wanted));
  resultOf(await ended(procedure, { datasetId, columns, ...request }));
  const { correlations, clustering } = await assay.call('relations.get', { datasetId });
  return { result: correlations?.matrices ?? { inertia: clustering.inertia } };
}

/** Each prepares what it needs, and gives the step to time. */
const steps = {
  'checks-rows': () => () => analyse(...rowChecks),
  'checks-email': () => () => analyse(email),
  'checks-phone': () => () => analyse(phone),
  correlate: () => () => relate('relations.correlate', { methods: rest[1].split(',') }),
  cluster: () => () => relate('relations.cluster'),
  inference: () => async () => {
    resultOf(await ended('inference.run', { datasetId, level: 5 }));
    return { countRows: profile.countRows };
  },
  async 'export-merged'() {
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
