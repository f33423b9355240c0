import { basename } from 'node:path';
import { Readable } from 'node:stream';
import type { Job } from '@shared/activity/job';
import { exporting } from '@shared/export/procedures';
import { previewOf } from '../../engine/export/formats';
import { mergedRows } from '../../engine/export/merged';
import type { Context } from '../context';
import { attach, send } from './attachments';
import { archiveSource, failingSource, tableSource, type Source } from './sources';
import { family } from '../family';
import { refreshed } from '../checks/fresh-results';
import { outputFile, type Target } from './output-file';
import { useQueriedTable } from '../rows/queried-table';

async function save(context: Context, datasetIds: string[], target: Target, source: Source): Promise<Job> {
  const write = await outputFile(context, target, datasetIds);
  const title = `Export ${basename(target.path)}`;
  const job = { type: 'export', title, datasetId: datasetIds[0]!, requestedBy: context.user } as const;
  return context.jobs.add(job, ({ session, signal, stage }) =>
    source(session, stage('Writing', 0.98), async ({ bytes, ...counts }) => {
      await write(bytes, signal);
      return counts;
    }),
  );
}

const datasetOf = async ({ analyses }: Context, analysisId: string) => (await analyses.get(analysisId)).datasetId;

export default family(exporting, {
  'exports.preview': (request, context) =>
    useQueriedTable(context, request.datasetId, request.query.analysisId, async (table) => {
      await using scope = context.database.interactive().scope();
      return await previewOf(scope, await mergedRows(scope, table, request), request.options, request.limit);
    }),

  'exports.table': (request, context) => save(context, [request.datasetId], request, tableSource(context, request)),

  async 'exports.failing'(request, context) {
    const fresh = await Promise.all(
      request.analysisIds.map((id, place) => refreshed(context, id, place === 0 ? request.check : undefined)),
    );
    const analysisIds = fresh.map(({ analysisId }) => analysisId);
    const datasetIds = await Promise.all(analysisIds.map((id) => datasetOf(context, id)));
    const source = failingSource(context, { ...request, analysisIds, check: fresh[0]!.check });
    return save(context, datasetIds, request, source);
  },

  async 'exports.picture'({ datasetId, format, content, ...target }, context) {
    const write = await outputFile(context, target, datasetId ? [datasetId] : []);
    await write(Readable.from([Buffer.from(content, format === 'png' ? 'base64' : 'utf8')]));
  },

  async 'exports.archive'(request, context) {
    const { analysisId } = await refreshed(context, request.analysisId);
    return save(context, [await datasetOf(context, analysisId)], request, archiveSource(context, analysisId));
  },

  'exports.attach': attach,
  'exports.send': send,
});
