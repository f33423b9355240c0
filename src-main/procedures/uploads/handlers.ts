import { open } from 'node:fs/promises';
import { AssayError } from '@shared/errors';
import { transfers } from '@shared/uploads/procedures';
import { rowQuery } from '@shared/rows/rows';
import { archiveSource, tableSource } from '../export/sources';
import { family } from '../family';
import { appendChunk, discardUpload } from './uploads';

export default family(transfers, {
  'uploads.append': appendChunk,
  'uploads.find': ({ datasetId }, { uploads }) => uploads.ofDataset(datasetId)?.job ?? null,
  'uploads.discard': ({ datasetId }, context) => discardUpload(context, datasetId),

  async 'merges.create'({ analysisId, name, columns, options, replaceIfExists }, context) {
    const { analyses, mergedFiles, jobs, user } = context;
    const { datasetId } = await analyses.get(analysisId);
    const query = rowQuery.parse({ analysisId });
    const source = tableSource(context, { datasetId, query, columns, options: { ...options, format: 'csv' } });
    const job = { type: 'export', title: `Merge ${name}`, datasetId, requestedBy: user } as const;
    return jobs.add(job, async ({ session, signal, stage }) => {
      if (!replaceIfExists && (await mergedFiles.find(analysisId, name)))
        throw new AssayError('conflict', `${name} already exists. Choose another name, or set replaceIfExists.`);
      return source(session, stage('Writing', 0.98), async ({ bytes, ...counts }) => {
        await mergedFiles.save(analysisId, name, options.charSet, bytes, signal);
        // The analysis may have been deleted meanwhile.
        await analyses.get(analysisId).catch(async (error: unknown) => {
          await mergedFiles.deleteOf(analysisId);
          throw error;
        });
        return counts;
      });
    });
  },

  async 'downloads.merged'({ analysisId, name, send }, { analyses, mergedFiles }) {
    const found = await mergedFiles.find((await analyses.get(analysisId)).id, name);
    if (!found) throw new AssayError('not_found', `That analysis has no merged file named ${name}.`);
    const file = await open(found.path);
    await send(file.createReadStream({ highWaterMark: 2 ** 20 }), found.charSet).finally(() => file.close());
    return null;
  },

  async 'downloads.archive'({ analysisId, send }, context) {
    const noProgress = () => {};
    await archiveSource(context, analysisId)(context.database.background(), noProgress, ({ bytes }) => send(bytes));
    return null;
  },
});
