import type { ParsedInput } from '@shared/procedures';
import { failingLines, type Checked } from '../../engine/export/failing';
import { exportOf } from '../../engine/export/formats';
import { mergedRows } from '../../engine/export/merged';
import type { Export } from '../../engine/export/output';
import type { Progress, Session } from '../../engine/sql/session';
import type { Context } from '../context';
import { useQueriedTable } from '../rows/queried-table';

/** Makes an export for `deliver` to save or send. */
export type Source = <T>(session: Session, progress: Progress, deliver: (file: Export) => Promise<T>) => Promise<T>;

type Request<Name extends `exports.${'table' | 'failing'}`> = Omit<ParsedInput<Name>, 'path' | 'replaceIfExists'>;

export const tableSource =
  (context: Context, request: Request<'exports.table'>): Source =>
  (session, progress, deliver) =>
    useQueriedTable(context, request.datasetId, request.query.analysisId, async (table) => {
      await using scope = session.scope();
      return await deliver(await exportOf(scope, await mergedRows(scope, table, request), request.options, progress));
    });

async function useChecked<T>(
  context: Context,
  [analysisId, ...others]: string[],
  work: (all: Checked[]) => Promise<T>,
): Promise<T> {
  if (analysisId === undefined) return work([]);
  const { datasetId } = await context.analyses.get(analysisId);
  const { name: dataset } = context.datasets.get(datasetId);
  return useQueriedTable(context, datasetId, analysisId, (table) =>
    useChecked(context, others, (rest) => work([{ dataset, table, results: table.results! }, ...rest])),
  );
}

export const failingSource =
  (context: Context, { analysisIds, check, options }: Request<'exports.failing'>): Source =>
  (session, progress, deliver) =>
    useChecked(context, check === undefined ? [...new Set(analysisIds)] : analysisIds.slice(0, 1), async (all) => {
      const chosen = all.map((checked) => ({ ...checked, checks: check === undefined ? undefined : [check] }));
      await using scope = session.scope();
      return await deliver(await exportOf(scope, await failingLines(scope, chosen), options, progress));
    });

export const archiveSource =
  (context: Context, analysisId: string): Source =>
  async (session, progress, deliver) => {
    const { asArchive } = await import('../../engine/export/archive');
    const analysis = await context.analyses.get(analysisId);
    const { name } = context.datasets.get(analysis.datasetId);
    return useQueriedTable(context, analysis.datasetId, analysisId, async (table, version) => {
      const profile = { ...(await context.results.profileOf(version)), inputDataSetName: name };
      const originalPath = version.madeFrom ? undefined : context.tables.originalPath(version.fileId);
      const archived = { table, analysis, profile, fileName: version.fileName, originalPath };
      return deliver(await asArchive(session, archived, progress));
    });
  };
