import { createWriteStream } from 'node:fs';
import { rm, stat } from 'node:fs/promises';
import { pipeline } from 'node:stream/promises';
import type { ImportNote } from '@shared/import/import';
import type { Job } from '@shared/activity/job';
import type { ChunkCut } from '@shared/uploads/procedures';
import { counted } from '@shared/wording';
import { asRows, detectCut } from '../../engine/import/chunk-seams';
import { readBytes } from '../../engine/import/text';
import { move } from '../../engine/move';
import type { Work } from '../../jobs/queue';
import type { Upload } from '../../workspace/uploads';
import type { Context } from '../context';
import { withoutExtension } from '../import/handlers';
import { addFileAsVersion } from '../datasets/new-version';

/** UTF-16 in its byte order. Without a mark, the high bytes are where the zeros of delimiters and digits fall. */
async function encodingOf(path: string, given?: string): Promise<string | undefined> {
  if (given !== undefined && given !== 'UTF-16') return given;
  const start = await readBytes(path, 0, 2 ** 16);
  const marked = { feff: 'UTF-16BE', fffe: 'UTF-16LE' }[start.toString('hex', 0, 2)];
  if (marked || !given) return marked;
  const zerosAt = (parity: number) => start.filter((byte, index) => byte === 0 && index % 2 === parity).length;
  return zerosAt(0) > zerosAt(1) ? 'UTF-16BE' : 'UTF-16LE';
}

const doubts: Record<ChunkCut, string> = {
  rows: 'Each was taken to end a row. If they were cut at any byte, upload them again with chunks=bytes.',
  bytes: 'Each was taken to go on in the next. If they were whole rows, upload them again with chunks=rows.',
};

function notesOn({ chunks, countRepeats }: Upload, doubted?: ChunkCut): ImportNote[] {
  const countTwins = chunks.filter(
    ({ size, digest, percent }, place) => size > 0 && percent === undefined && digest === chunks[place - 1]?.digest,
  ).length;
  // Past a hundred chunks, a rounded pct has to repeat.
  const countSharing = chunks.filter(
    ({ percent }, place) => chunks.length < 100 && percent !== undefined && percent === chunks[place - 1]?.percent,
  ).length;
  return [
    {
      kind: 'chunks_unclear',
      count: doubted ? 1 : 0,
      message: `Some chunks had no line end, and their content does not show whether a row ended there. ${doubts[doubted ?? 'rows']}`,
    },
    {
      kind: 'chunks_repeated',
      count: countRepeats,
      message: `Left out ${counted(countRepeats, 'chunk')} with the same bytes and pct as an earlier one.`,
    },
    {
      kind: 'chunks_alike',
      count: countTwins,
      message: `Kept ${counted(countTwins, 'chunk')} with the same bytes as the one before. Only with pct can a chunk that is sent again be told from the next.`,
    },
    {
      kind: 'chunks_same_pct',
      count: countSharing,
      message: `Kept ${counted(countSharing, 'chunk')} with the pct of the one before, but other bytes. To start an upload again, delete it first.`,
    },
  ].filter(({ count }) => count > 0);
}

async function importUpload(context: Context, work: Work, upload: Upload, name: string): Promise<void> {
  const path = context.uploads.pathOf(upload);
  const encoding = await encodingOf(path, upload.settings.encoding);
  const settings = { ...upload.settings, ...(upload.settings.encoding && { encoding }) };
  const file = {
    path,
    sizes: upload.chunks.map(({ size }) => size).filter(Boolean),
    settings: { ...settings, encoding },
  };
  const { cut, sure } = upload.cut ? { cut: upload.cut, sure: true } : await detectCut(file);
  const fileName = name.replace(/[\p{Cc}\\/]/gu, '_');
  const request = {
    datasetId: upload.job.datasetId,
    label: `Uploaded ${fileName}`,
    settings,
    first: { name: withoutExtension(name), source: upload.source },
    notes: notesOn(upload, sure ? undefined : cut),
  };
  await addFileAsVersion(context, work, request, fileName, async (target) => {
    if (cut === 'bytes') await move(path, target);
    else {
      await pipeline(asRows(file), createWriteStream(target, { mode: 0o600 }), { signal: work.signal });
      await rm(path);
    }
    return (await stat(target)).size;
  });
}

/** Queues the import of an upload that has all its chunks, and takes over its file. */
export async function startImport(context: Context, upload: Upload, name: string, tag?: string): Promise<Job> {
  const remove = () => rm(context.uploads.pathOf(upload), { force: true });
  const { id, type, title, datasetId, requestedBy } = upload.job;
  const request = { id, type, title, datasetId, requestedBy, tag };
  try {
    const job = await context.jobs.add(request, (work) => importUpload(context, work, upload, name).finally(remove));
    // A job that is cancelled in the queue never takes the file. What cannot be removed now goes at the next start.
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
