import { AssayError } from '@shared/errors';
import type { ProfiledTable } from '../../engine/rows/filters';
import type { StoredVersion } from '../../workspace/datasets';
import type { Context } from '../context';

/** Opens the rows that a query is about: those of the version in use, or of an analysis's version with its results. */
export async function useQueriedTable<T>(
  { analyses, datasets, tables }: Context,
  datasetId: string,
  analysisId: string | undefined,
  work: (table: ProfiledTable, version: StoredVersion) => Promise<T>,
): Promise<T> {
  const dataset = datasets.get(datasetId);
  if (analysisId === undefined) return tables.use(dataset.version, (table) => work(table, dataset.version));
  const { checks, versionId } = await analyses.get(analysisId);
  const version = datasets.versionsOf(datasetId).find(({ id }) => id === versionId);
  if (!version) throw new AssayError('invalid_input', `That analysis is not of ${dataset.name}.`);
  return tables.use(version, (table) =>
    analyses.useRows(analysisId, (rows) => work({ ...table, results: { checks, rows } }, version)),
  );
}
