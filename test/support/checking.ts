import { asCsv } from './assay';

/** The steps that tests take with rules and checks, on top of those of `driving`. */
export function checking(assay) {
  const table = (rows, name = 'table.csv') =>
    assay.load(asCsv(rows), { name, settings: { headerRows: 1, keepFooter: true } });
  const run = async (dataset, specs?) => {
    const { result } = await assay.finish(assay.call('analyses.run', { datasetId: dataset.id, specs }));
    return assay.call('analyses.get', { analysisId: result.analysisId });
  };
  /** The numbers of the rows that fail a check. */
  const failing = async (analysis, check?) => {
    const query = { analysisId: analysis.id, filters: [{ kind: 'failing', check }] };
    return (await assay.page({ id: analysis.datasetId }, query)).rows.map(({ row }) => row);
  };
  /** Some of a check's fields, for every row. */
  const fields = async (analysis, check, ...names) => {
    const { rows } = await assay.call('exports.preview', {
      datasetId: analysis.datasetId,
      query: { analysisId: analysis.id },
      columns: names.map((field) => ({ check, field })),
      options: { guardFormulas: false },
      limit: 200,
    });
    return rows;
  };
  const publish = async (definition) =>
    assay.call('rules.publish', { ruleId: (await assay.call('rules.save', { definition })).id });
  return { ...assay, table, run, failing, fields, publish };
}
