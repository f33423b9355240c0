import { open } from 'node:fs/promises';
import type { Job } from '@shared/activity/job';
import { AssayError } from '@shared/errors';
import type { ParsedInput } from '@shared/procedures';
import { rowQuery } from '@shared/rows/rows';
import type { Context } from '../context';
import { archiveSource, tableSource } from './sources';

export async function attach(request: ParsedInput<'exports.attach'>, context: Context): Promise<Job> {
  const { analysisId, name, columns, options, replaceIfExists } = request;
  const { analyses, attachments, jobs, user } = context;
  const { datasetId } = await analyses.get(analysisId);
  const source = tableSource(context, { datasetId, query: rowQuery.parse({ analysisId }), columns, options });
  const job = { type: 'export', title: `Merge ${name}`, datasetId, requestedBy: user } as const;
  return jobs.add(job, async ({ session, signal, stage }) => {
    if (!replaceIfExists && (await attachments.find(analysisId, name)))
      throw new AssayError('conflict', `${name} already exists. Choose another name, or set replaceIfExists.`);
    return source(session, stage('Writing', 0.98), async ({ bytes, ...counts }) => {
      await attachments.save(analysisId, name, options.charSet, bytes, signal);
      // The analysis may have been deleted meanwhile.
      await analyses.get(analysisId).catch(async (error: unknown) => {
        await attachments.deleteOf(analysisId);
        throw error;
      });
      return counts;
    });
  });
}

export async function send({ analysisId, name, send }: ParsedInput<'exports.send'>, context: Context): Promise<void> {
  if (name === undefined) {
    await using session = context.database.background().scope();
    const noProgress = () => {};
    await archiveSource(context, analysisId)(session, noProgress, ({ bytes }) => send(bytes));
    return;
  }
  const found = await context.attachments.find((await context.analyses.get(analysisId)).id, name);
  if (!found) throw new AssayError('not_found', `That analysis has no merged file named ${name}.`);
  await using file = await open(found.path);
  await send(file.createReadStream({ highWaterMark: 2 ** 20 }), found.charSet);
}
