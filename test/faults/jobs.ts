import { join } from 'node:path';
import { specs } from './host';

/** A way to start each kind of job on a dataset of orders. `out` is a folder for files, and `other` a second dataset. */
export const jobStarters = ({ call, finish }, { datasetId, other, source, out }) => {
  const target = (name) => ({ path: join(out, name), replaceIfExists: true });
  const analysed = async () => (await finish(call('analyses.run', { datasetId, specs }))).result.analysisId;
  return {
    import: () => call('imports.start', { datasetId, path: source }),
    reread: () => call('imports.reread', { datasetId, settings: { keepFooter: true } }),
    profile: () => call('columns.configure', { datasetId, columns: [{ name: 'id', settings: { type: 'string' } }] }),
    analysis: () => call('analyses.run', { datasetId, specs }),
    inference: () => call('inference.run', { datasetId, level: 3 }),
    problems: () => call('problems.find', { datasetId }),
    cleansing: () =>
      call('steps.add', { datasetId, steps: [{ step: 'cleanse', rule: specs[0].rule, columns: specs[0].columns }] }),
    duplicates: () => call('duplicates.remove', { datasetId }),
    'fuzzy duplicates': () => call('matching.find', { datasetId }),
    correlation: () => call('relations.correlate', { datasetId }),
    clustering: () => call('relations.cluster', { datasetId, columns: [3, 4] }),
    'comparison, as the new side': () => call('comparisons.run', { old: { datasetId: other }, new: { datasetId } }),
    'comparison, as the old side': () => call('comparisons.run', { old: { datasetId }, new: { datasetId: other } }),
    'analysis that refers to it': async () => {
      const params = { dataset: (await call('datasets.get', { datasetId })).name, column: 'id' };
      return call('analyses.run', { datasetId: other, specs: [{ rule: 'existsIn', columns: ['id'], params }] });
    },
    'CSV export': () => call('exports.table', { datasetId, ...target('out.csv') }),
    'Excel export': () => call('exports.table', { datasetId, options: { format: 'xlsx' }, ...target('out.xlsx') }),
    'Parquet export': () =>
      call('exports.table', { datasetId, options: { format: 'parquet' }, ...target('out.parquet') }),
    archive: async () => call('exports.archive', { analysisId: await analysed(), ...target('out.zip') }),
    merge: async () =>
      call('exports.attach', { analysisId: await analysed(), name: 'm.csv', columns: [{ column: 0 }] }),
    report: () => call('reports.save', { datasetId, ...target('out.html') }),
  };
};

export const jobKinds = Object.keys(jobStarters({}, {}));

/** Waits until no job is left, those that others start included. */
export async function idle({ call }) {
  for (;;) {
    const job = (await call('jobs.list')).find(({ endedAt, status }) => !endedAt && status !== 'interrupted');
    if (!job || (await call('jobs.wait', { jobId: job.id })).endedAt === null) return;
  }
}
