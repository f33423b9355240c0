import { basename } from 'node:path';
import { Readable } from 'node:stream';
import type { Job } from '@shared/job';
import { exporting } from '@shared/procedures/exports';
import { previewOf } from '../engine/export/formats';
import { withMerged } from '../engine/export/merged';
import { replaceable, writeWhole } from '../engine/export/whole-file';
import type { Context } from './context';
import { archiveSource, failingSource, tableSource, type Source } from './export-sources';
import { family } from './family';
import { checkOutsideWorkspace } from './outside-workspace';
import { useQueriedTable } from './queried-table';

async function save(
  context: Context,
  datasetId: string,
  { path, replaceIfExists }: { path: string; replaceIfExists: boolean },
  source: Source,
): Promise<Job> {
  context.datasets.get(datasetId);
  await checkOutsideWorkspace(context, path);
  await replaceable(path, replaceIfExists);
  const job = { type: 'export', title: `Export ${basename(path)}`, datasetId, requestedBy: context.user } as const;
  return context.jobs.add(job, ({ session, signal, step }) =>
    source(session, step('Writing', 0.98), async ({ bytes, ...counts }) => {
      await writeWhole(path, bytes, signal, replaceIfExists);
      return counts;
    }),
  );
}

const datasetOf = async ({ analyses }: Context, analysisId: string) => (await analyses.get(analysisId)).datasetId;

export default family(exporting, {
  'exports.preview'(request, context) {
    const session = context.database.interactive();
    return useQueriedTable(context, request.datasetId, request.query.analysisId, (table) =>
      withMerged(session, table, request, (output) => previewOf(session, output, request.options, request.limit)),
    );
  },

  'exports.table': (request, context) => save(context, request.datasetId, request, tableSource(context, request)),

  'exports.failing': async (request, context) =>
    save(context, await datasetOf(context, request.analysisIds[0]!), request, failingSource(context, request)),

  async 'exports.picture'({ format, content, path, replaceIfExists }, context) {
    await checkOutsideWorkspace(context, path);
    const bytes = Buffer.from(content, format === 'png' ? 'base64' : 'utf8');
    await writeWhole(path, Readable.from([bytes]), undefined, replaceIfExists);
    return null;
  },

  'exports.archive': async ({ analysisId, ...target }, context) =>
    save(context, await datasetOf(context, analysisId), target, archiveSource(context, analysisId)),
});
