import { randomUUID } from 'node:crypto';
import { rm } from 'node:fs/promises';
import { AssayError } from '@shared/errors';
import type { Job } from '@shared/job';
import type { ParsedInput } from '@shared/procedures';
import { move } from '../engine/move';
import { readBytes } from '../engine/import/text';
import type { Upload } from '../workspace/uploads';
import type { Context } from './context';
import { withoutExtension } from './imports';
import { addFileAsVersion } from './new-version';

type Chunk = ParsedInput<'uploads.append'>;

function begin({ now, user }: Context, key: string | null, { name, percent }: Chunk): Upload {
  const job: Upload['job'] = {
    id: randomUUID(),
    type: 'import',
    title: `Import ${name}`,
    datasetId: randomUUID(),
    requestedBy: user,
    status: 'running',
    progress: 0,
    step: 'Uploading',
    error: null,
    result: {},
    createdAt: now(),
    startedAt: now(),
    endedAt: null,
  };
  return { key, job, settings: {}, source: {}, size: 0, firstPercent: percent };
}

/** Without a byte-order mark, the high bytes are where the zeros of delimiters, digits and line ends fall. */
async function byteOrderOf(path: string): Promise<string> {
  const start = await readBytes(path, 0, 2 ** 16);
  const mark = start.toString('hex', 0, 2);
  const zerosAt = (parity: number) => start.filter((byte, index) => byte === 0 && index % 2 === parity).length;
  return mark === 'feff' || (mark !== 'fffe' && zerosAt(0) > zerosAt(1)) ? 'UTF-16BE' : 'UTF-16LE';
}

async function startImport(context: Context, upload: Upload, name: string): Promise<Job> {
  const path = context.uploads.pathOf(upload);
  const remove = () => rm(path, { force: true });
  const { id, type, title, datasetId, requestedBy } = upload.job;
  try {
    const settings = { ...upload.settings };
    if (settings.encoding === 'UTF-16') settings.encoding = await byteOrderOf(path);
    const fileName = name.replace(/[\p{Cc}\\/]/gu, '_');
    const first = { name: withoutExtension(name), source: upload.source };
    const job = await context.jobs.add({ id, type, title, datasetId, requestedBy }, (work) =>
      addFileAsVersion(
        context,
        work,
        { datasetId, label: `Uploaded ${fileName}`, settings, first },
        fileName,
        (target) => move(path, target).then(() => upload.size),
      ),
    );
    // A job that is cancelled in the queue never takes the file.
    context.jobs
      .wait(id)
      .then(remove)
      .catch(() => {});
    return job;
  } catch (error) {
    await remove();
    throw error;
  }
}

async function add(context: Context, upload: Upload, chunk: Chunk): Promise<Job> {
  const { uploads } = context;
  await uploads.append(upload, chunk.bytes);
  upload.percent = chunk.percent ?? upload.percent;
  upload.job = { ...upload.job, progress: (upload.percent ?? 0) / 100 };
  Object.assign(upload.settings, chunk.settings);
  Object.assign(upload.source, chunk.source);
  if (upload.key !== null && chunk.part === 'more') return uploads.keep(upload.key, upload).then(() => upload.job);
  // Released only once its job is queued, so that it always has a status.
  return startImport(context, upload, chunk.name).finally(() => upload.key && uploads.release(upload.key));
}

export function appendChunk(chunk: Chunk, context: Context): Promise<Job> {
  const { uploads } = context;
  const { percent } = chunk;
  if (chunk.part === 'whole') return add(context, begin(context, null, chunk), chunk);
  const key = JSON.stringify([context.user, chunk.name]);
  return uploads.inTurn(key, async () => {
    const open = uploads.withKey(key);
    if (!open) await uploads.checkNotLost(key, percent);
    else if (percent === undefined || percent >= (open.percent ?? 0)) return add(context, open, chunk);
    else if (percent <= (open.firstPercent ?? 0)) await uploads.discard(key);
    else throw new AssayError('conflict', `The chunk at ${percent}% came after the one at ${open.percent}%.`);
    return add(context, begin(context, key, chunk), chunk);
  });
}

export async function discardUpload({ uploads }: Context, datasetId: string): Promise<boolean> {
  const key = uploads.ofDataset(datasetId)?.key;
  if (!key) return false;
  return uploads.inTurn(key, async () => {
    if (!uploads.ofDataset(datasetId)) return false;
    await uploads.discard(key);
    return true;
  });
}
