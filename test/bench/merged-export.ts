import { resultOf } from '../../src-shared/job';
import { openAssay } from '../../src-main/procedures/assay';

const [source, path] = process.argv.slice(2);
const assay = await openAssay({ resources: '' });
const ended = async (name, input) => assay.call('jobs.wait', { jobId: (await assay.call(name, input)).id });

try {
  const { datasetId } = await ended('imports.start', { path: source });
  const { profile } = await assay.call('datasets.get', { datasetId });
  const specs = [
    { rule: 'cleanse_email', columns: ['email'] },
    { rule: 'cleanse_usa_phone', columns: ['phone'] },
  ];
  const { analysisId } = resultOf(await ended('analyses.run', { datasetId, specs }));
  const columns = [
    ...profile.variables.map((_, column) => ({ column })),
    ...['out_email', 'out_phone'].flatMap((output, check) =>
      [output, 'tag_value', 'tag_category'].map((field) => ({ check, field })),
    ),
  ];
  const start = performance.now();
  const job = await ended('exports.table', { datasetId, query: { analysisId }, columns, path, replaceIfExists: true });
  console.log(JSON.stringify({ ...resultOf(job), seconds: (performance.now() - start) / 1000 }));
} finally {
  await assay.close();
}
