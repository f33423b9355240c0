import { createHash, randomUUID } from 'node:crypto';
import { createReadStream, createWriteStream } from 'node:fs';
import { rm, truncate } from 'node:fs/promises';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import pLimit, { type LimitFunction } from 'p-limit';
import { isActive, type Job } from '@shared/activity/job';
import { AssayError } from '@shared/errors';
import { limits } from '@shared/limits';
import { logged } from '@shared/log';
import type { Call, Input } from '@shared/procedures';
import { sum } from '@shared/sum';
import { digest, move, type Assay } from '../../procedures/assay';
import { notesOn, placeOf, type Chunk, type Place, type Sequence } from './chunks';
import type { JobState } from './jobs';

declare module 'fastify' {
  interface FastifyInstance {
    uploads: Uploads;
  }
}

type Described = Pick<Input<'uploads.import'>, 'name' | 'settings' | 'source' | 'cut'>;

/** A request that carries a chunk. An upload that is `whole` leaves any other of its name alone. */
export interface Sending extends Described {
  call: Call;
  user: string;
  part: 'more' | 'last' | 'whole';
  percent?: number;
}

interface Upload extends Sequence, Described {
  /** Its import, which scripts see as running from the first chunk. */
  job: JobState & { datasetId: string };
  idle?: NodeJS.Timeout;
}

/** A chunk that has arrived in full, in a file of its own. */
type Received = Chunk & { path: string };

/** For this long, the last chunk of an upload is known if it comes again. */
const rememberedMs = 24 * 3600_000;

const tagOf = (key: string, chunk: Chunk) => digest(JSON.stringify([key, chunk.percent, chunk.digest]));

function begin({ user, name }: Sending): Upload {
  const started = { type: 'import', status: 'running', progress: 0, error: null, endedAt: null } as const;
  const ids = { id: randomUUID(), datasetId: randomUUID() };
  const job = { ...started, ...ids, requestedBy: user, startedAt: new Date().toISOString() };
  return { job, name, settings: {}, source: {}, chunks: [], next: 0, countRepeats: 0 };
}

/** Settles only once the file is closed, so that it can be removed. Gives the number of bytes. */
async function write(bytes: AsyncIterable<Uint8Array>, path: string, start = 0): Promise<number> {
  const file = createWriteStream(path, { flags: start > 0 ? 'r+' : 'w', start, mode: 0o600, highWaterMark: 2 ** 20 });
  const closed = new Promise<void>((resolve) => file.once('close', resolve));
  await pipeline(bytes, file).finally(() => closed);
  return file.bytesWritten;
}

/** The import that the same last chunk started, when a script has not heard the answer and sends it again. */
async function earlierImport(call: Call, tag: string): Promise<Job | undefined> {
  const job = await call('jobs.last', { match: { tag } });
  if (!job || Date.now() - Date.parse(job.createdAt) > rememberedMs) return undefined;
  if (isActive(job) || (await call('datasets.list', {})).some(({ id }) => id === job.datasetId)) return job;
  const fate =
    job.status === 'succeeded' ? 'has been deleted.' : `failed. ${job.error?.message ?? 'It was cancelled.'}`;
  throw new AssayError('conflict', `This is the last chunk of an upload that ${fate} Send it again from the start.`);
}

/** Uploads that await more chunks, by their user and name. They end with the server. */
export class Uploads {
  private readonly open = new Map<string, Upload>();
  private readonly turns = new Map<string, LimitFunction>();

  constructor(private readonly begun: Assay['uploads']) {}

  jobOf(datasetId: string): JobState | undefined {
    return this.open.values().find(({ job }) => job.datasetId === datasetId)?.job;
  }

  /** A dataset has its id from its first chunk, but cannot be used until its last. */
  refuseIncomplete(datasetId?: string): void {
    if (datasetId && this.jobOf(datasetId))
      throw new AssayError(
        'conflict',
        'That dataset is still being uploaded. Send its last chunk with lastChunk=true.',
      );
  }

  /**
   * Adds a chunk to its upload, or starts one. A chunk takes its turn once it has all arrived, so one that stalls holds
   * up no other, and one that breaks off is not kept. The last starts the import.
   */
  async append(sending: Sending, bytes: AsyncIterable<Uint8Array>): Promise<JobState> {
    const { user, name, part, percent } = sending;
    const key = JSON.stringify([user, name]);
    const path = join(this.begun.folder, randomUUID());
    const hash = createHash('sha256');
    async function* digesting(open: Map<string, Upload>) {
      for await (const piece of bytes) {
        open.get(key)?.idle?.refresh();
        hash.update(piece);
        yield piece;
      }
    }
    try {
      if (part === 'whole') {
        const upload = begin(sending);
        await this.put(upload, sending, { path, size: await write(bytes, path), digest: '' }, { place: 0 });
        return await this.startImport(sending.call, upload);
      }
      const chunk = { path, size: await write(digesting(this.open), path), digest: hash.digest('hex'), percent };
      return await this.inTurn(key, () => this.add(key, sending, chunk));
    } finally {
      await rm(path, { force: true });
    }
  }

  /** Gives up the upload of a dataset, and says whether there was one. */
  async discard(datasetId: string): Promise<boolean> {
    const [key, upload] = this.open.entries().find(([, { job }]) => job.datasetId === datasetId) ?? [];
    if (!key) return false;
    return this.inTurn(key, async () => (await this.drop(key, upload!)) && this.begun.end(key).then(() => true));
  }

  async close(): Promise<void> {
    for (const [key, upload] of this.open) await this.inTurn(key, () => this.drop(key, upload));
  }

  private async add(key: string, sending: Sending, chunk: Received): Promise<JobState> {
    const { call, part } = sending;
    const open = this.open.get(key);
    const place = open ? placeOf(open, chunk, part === 'last') : { place: 0 };
    const upload = open && (place.place > 0 || place.isRepeat) ? open : begin(sending);
    if (!open) {
      const earlier = part === 'last' && (await earlierImport(call, tagOf(key, chunk)));
      if (earlier) return earlier;
      await this.refuseLost(key, chunk);
    } else if (upload !== open) await this.drop(key, open);
    await this.put(upload, sending, chunk, place);

    clearTimeout(upload.idle);
    if (part === 'more') {
      // A chunk that is waiting for its turn when the time is up keeps the upload.
      const expire = () => this.inTurn(key, () => upload.idle === idle && this.drop(key, upload));
      const idleMs = limits.uploadIdleMinutes * 60_000;
      const idle = setTimeout(() => void expire().catch(logged('Removing an idle upload')), idleMs).unref();
      this.open.set(key, Object.assign(upload, { idle }));
      if (upload !== open) await this.begun.begin(key, chunk.percent ?? null);
      return upload.job;
    }
    // A lone chunk is a whole file, which a script may well upload twice.
    const tag = upload.chunks.length > 1 ? tagOf(key, chunk) : undefined;
    // It stays open until its job is queued, so that it always has a status.
    return this.startImport(call, upload, tag).finally(() => {
      this.open.delete(key);
      return this.begun.end(key);
    });
  }

  /** Refuses, once, what looks like the rest of an upload that was lost. */
  private async refuseLost(key: string, { percent }: Chunk): Promise<void> {
    const lost = await this.begun.end(key);
    if (!lost || (percent !== undefined && percent <= (lost.firstPercent ?? -1))) return;
    throw new AssayError(
      'conflict',
      'The earlier chunks of this upload are gone, because it was idle too long or the server stopped. Send it again from the start.',
    );
  }

  /** Puts a chunk at its place, and drops any that were there or later. One that is sent again is taken once. */
  private async put(upload: Upload, sending: Sending, { path, ...chunk }: Received, { place, isRepeat }: Place) {
    if (isRepeat) upload.countRepeats++;
    else {
      upload.chunks.length = upload.next = place;
      const start = sum(upload.chunks, ({ size }) => size);
      if (start === 0) await move(path, this.pathOf(upload));
      else {
        await truncate(this.pathOf(upload), start);
        await write(createReadStream(path, { highWaterMark: 2 ** 20 }), this.pathOf(upload), start);
      }
      upload.chunks.push(chunk);
    }
    upload.next = place + 1;
    if (chunk.percent !== undefined) upload.job.progress = (upload.chunks.at(-1)!.percent ?? 0) / 100;
    upload.cut = sending.cut ?? upload.cut;
    Object.assign(upload.settings, sending.settings);
    Object.assign(upload.source, sending.source);
  }

  private async startImport(call: Call, upload: Upload, tag?: string): Promise<Job> {
    const { job, name, settings, source, cut } = upload;
    const sizes = upload.chunks.map(({ size }) => size).filter(Boolean);
    const file = { id: job.id, datasetId: job.datasetId, tag, name, settings, source, cut, sizes };
    try {
      return await call('uploads.import', { ...file, notes: (guessed) => notesOn(upload, guessed) });
    } catch (error) {
      await rm(this.pathOf(upload), { force: true });
      throw error;
    }
  }

  /** Says whether the upload was still open. */
  private async drop(key: string, upload: Upload): Promise<boolean> {
    if (this.open.get(key) !== upload) return false;
    clearTimeout(upload.idle);
    this.open.delete(key);
    await rm(this.pathOf(upload), { force: true });
    return true;
  }

  private async inTurn<T>(key: string, work: () => T | Promise<T>): Promise<T> {
    const turn = this.turns.getOrInsertComputed(key, () => pLimit(1));
    return turn(() => Promise.try(work).finally(() => turn.pendingCount === 0 && this.turns.delete(key)));
  }

  private pathOf({ job }: Upload): string {
    return join(this.begun.folder, job.id);
  }
}
