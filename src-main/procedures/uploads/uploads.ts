import { randomUUID } from 'node:crypto';
import { AssayError } from '@shared/errors';
import { isActive, type Job } from '@shared/activity/job';
import type { ParsedInput } from '@shared/procedures';
import { digest } from '../../workspace/secrets';
import type { Chunk, Received, Upload } from '../../workspace/uploads';
import type { Context } from '../context';
import { startImport } from './upload-import';

type Request = ParsedInput<'uploads.append'>;

/** For this long, the last chunk of an upload is known if it comes again. */
const rememberedMs = 24 * 3600_000;

function begin({ now, user }: Context, key: string | null, name: string): Upload {
  const job: Upload['job'] = {
    id: randomUUID(),
    type: 'import',
    title: `Import ${name}`,
    datasetId: randomUUID(),
    requestedBy: user,
    status: 'running',
    progress: 0,
    stage: 'Uploading',
    error: null,
    result: {},
    createdAt: now(),
    startedAt: now(),
    endedAt: null,
  };
  return { key, job, settings: {}, source: {}, chunks: [], next: 0, countRepeats: 0 };
}

const lastChunkDigest = (key: string, chunk: Chunk) => digest(JSON.stringify([key, chunk.percent, chunk.digest]));

/** Where a chunk belongs among those of an open upload, and whether it is there already. */
function placeOf({ chunks, next }: Upload, chunk: Chunk, isLast: boolean): { place: number; isRepeat?: boolean } {
  const { percent } = chunk;
  const end = chunks.length;
  const reached = chunks.findLast((other) => other.percent !== undefined)?.percent;
  if (percent === undefined || reached === undefined || percent > reached) return { place: end };
  const isAt = (place: number) => chunks[place]?.percent === percent && chunks[place].digest === chunk.digest;
  // Among many small chunks a rounded pct repeats, and so may their bytes.
  const candidates = isLast ? [end - 1] : percent < reached ? [next, ...chunks.keys()] : [next, end - 1];
  const known = candidates.find(isAt);
  if (known !== undefined) return { place: known, isRepeat: true };
  // A script that has started again, with a file that differs from here on.
  if (next < end && percent === chunks[next]!.percent) return { place: next };
  if (percent === reached) return { place: end };
  if (percent <= (chunks[0]!.percent ?? 0)) return { place: 0 };
  throw new AssayError('conflict', `The chunk at ${percent}% came after the one at ${reached}%.`);
}

/** The import that the same last chunk started, when a script has not heard the answer and sends it again. */
function earlierImport({ jobHistory, datasets, now }: Context, key: string, chunk: Chunk): Job | undefined {
  const job = jobHistory.last({ tag: lastChunkDigest(key, chunk) });
  if (!job || Date.parse(now()) - Date.parse(job.createdAt) > rememberedMs) return undefined;
  if (isActive(job) || datasets.list().some(({ id }) => id === job.datasetId)) return job;
  const fate =
    job.status === 'succeeded' ? 'has been deleted.' : `failed. ${job.error?.message ?? 'It was cancelled.'}`;
  throw new AssayError('conflict', `This is the last chunk of an upload that ${fate} Send it again from the start.`);
}

async function add(context: Context, upload: Upload, request: Request, chunk: Received, place = 0, isRepeat = false) {
  const { uploads } = context;
  const { key } = upload;
  if (isRepeat) Object.assign(upload, { next: place + 1, countRepeats: upload.countRepeats + 1 });
  else await uploads.put(upload, place, chunk);
  const progress = chunk.percent === undefined ? upload.job.progress : (upload.chunks.at(-1)!.percent ?? 0) / 100;
  upload.job = { ...upload.job, progress };
  upload.cut = request.cut ?? upload.cut;
  Object.assign(upload.settings, request.settings);
  Object.assign(upload.source, request.source);
  if (key === null) return startImport(context, upload, request.name);
  if (request.part === 'more') return uploads.keep(key, upload).then(() => upload.job);
  // A lone chunk is a whole file, which a script may well upload twice.
  const lastChunk = upload.chunks.length > 1 ? lastChunkDigest(key, chunk) : undefined;
  // Released only once its job is queued, so that it always has a status.
  return startImport(context, upload, request.name, lastChunk).finally(() => uploads.release(key));
}

async function addChunk(context: Context, key: string, request: Request, chunk: Received): Promise<Job> {
  const { uploads } = context;
  const isLast = request.part === 'last';
  const open = uploads.withKey(key);
  if (open) {
    const { place, isRepeat } = placeOf(open, chunk, isLast);
    if (place > 0 || isRepeat) return add(context, open, request, chunk, place, isRepeat);
    await uploads.discard(key);
  } else {
    const earlier = isLast && earlierImport(context, key, chunk);
    if (earlier) return earlier;
    await uploads.checkNotLost(key, chunk.percent);
  }
  return add(context, begin(context, key, request.name), request, chunk);
}

export function appendChunk(request: Request, context: Context): Promise<Job> {
  const { uploads } = context;
  const { name, part, percent, bytes } = request;
  if (part === 'whole')
    return uploads.receive(null, bytes, (file) => add(context, begin(context, null, name), request, file));
  const key = JSON.stringify([context.user, name]);
  return uploads.receive(key, bytes, (chunk) =>
    uploads.inTurn(key, () => addChunk(context, key, request, { ...chunk, percent })),
  );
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
