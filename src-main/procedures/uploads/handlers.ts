import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { logged } from '@shared/log';
import type { ParsedInput } from '@shared/procedures';
import { uploads } from '@shared/uploads/procedures';
import { joinChunks } from '../../engine/import/chunk-seams';
import type { Work } from '../../jobs/queue';
import type { Context } from '../context';
import { addDelivery } from '../datasets/deliveries';
import { family } from '../family';
import { withoutExtension } from '../import/handlers';

async function importUpload(context: Context, work: Work, path: string, upload: ParsedInput<'uploads.import'>) {
  const { datasetId, name, source } = upload;
  const { settings, guessed, moveTo } = await joinChunks({ ...upload, path }, work.signal);
  const fileName = name.replace(/[\p{Cc}\\/]/gu, '_');
  const first = { name: withoutExtension(name), source };
  const request = { datasetId, label: `Uploaded ${fileName}`, settings, first, notes: upload.notes(guessed) };
  await addDelivery(context, work, { ...request, fileName }, moveTo);
}

export default family(uploads, {
  async 'uploads.import'(upload, context) {
    const { id, datasetId, tag, name } = upload;
    const path = join(context.uploads.folder, id);
    const remove = () => rm(path, { force: true });
    const request = { id, type: 'import', title: `Import ${name}`, datasetId, requestedBy: context.user, tag } as const;
    const job = await context.jobs.add(request, (work) => importUpload(context, work, path, upload).finally(remove));
    // A job that is cancelled in the queue never takes the file.
    context.jobs.wait(id).then(remove).catch(logged('Removing an upload'));
    return job;
  },
});
