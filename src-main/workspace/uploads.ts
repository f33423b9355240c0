import { createHash, randomUUID } from 'node:crypto';
import { createReadStream, createWriteStream } from 'node:fs';
import { rm, truncate } from 'node:fs/promises';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { AssayError } from '@shared/errors';
import type { ImportSettings, SourceDetails } from '@shared/import/import';
import type { Job } from '@shared/activity/job';
import { limits } from '@shared/limits';
import type { ChunkCut } from '@shared/uploads/procedures';
import { move } from '../engine/move';
import type { Catalog } from './catalog';

export interface Chunk {
  size: number;
  /** The SHA-256 of its bytes. Empty for a whole file. */
  digest: string;
  percent?: number;
}

/** A chunk that has arrived in full, in a file of its own. */
export type Received = Chunk & { path: string };

export interface Upload {
  /** Its user and name; null if no other chunk can join it. */
  key: string | null;
  job: Job & { datasetId: string };
  settings: ImportSettings;
  source: SourceDetails;
  cut?: ChunkCut;
  chunks: Chunk[];
  /** The place among `chunks` that follows the one sent last. It is before the end while a script repeats itself. */
  next: number;
  countRepeats: number;
}

export const sizeOf = ({ chunks }: Pick<Upload, 'chunks'>): number => chunks.reduce((sum, { size }) => sum + size, 0);

/** Settles only once the file is closed, so that it can be removed. Gives the number of bytes. */
async function write(bytes: AsyncIterable<Uint8Array>, path: string, start = 0): Promise<number> {
  const file = createWriteStream(path, { flags: start > 0 ? 'r+' : 'w', start, mode: 0o600, highWaterMark: 2 ** 20 });
  const closed = new Promise<void>((resolve) => file.once('close', resolve));
  await pipeline(bytes, file).finally(() => closed);
  return file.bytesWritten;
}

/**
 * Uploads that await more chunks. They do not outlast the process, but the catalog remembers that they began, so that
 * the rest of one that was lost is never taken for a whole file.
 */
export class Uploads {
  private readonly open = new Map<string, { upload: Upload; timer: NodeJS.Timeout }>();
  private readonly turns = new Map<string, Promise<unknown>>();

  constructor(
    private readonly catalog: Catalog,
    private readonly folder: string,
  ) {}

  pathOf({ job }: Upload): string {
    return join(this.folder, job.id);
  }

  withKey(key: string): Upload | undefined {
    return this.open.get(key)?.upload;
  }

  ofDataset(datasetId: string): Upload | undefined {
    return [...this.open.values()].find(({ upload }) => upload.job.datasetId === datasetId)?.upload;
  }

  /** Runs the work for one key in the order asked. */
  inTurn<T>(key: string, work: () => Promise<T>): Promise<T> {
    const result = (this.turns.get(key) ?? Promise.resolve()).then(work);
    const turn: Promise<unknown> = result
      .catch(() => {})
      .then(() => this.turns.get(key) === turn && this.turns.delete(key));
    this.turns.set(key, turn);
    return result;
  }

  /** Refuses, once, what looks like the rest of an upload that was lost. */
  async checkNotLost(key: string, percent?: number): Promise<void> {
    const [lost] = this.catalog.all<{ firstPercent: number | null }>('SELECT * FROM uploads WHERE key = ?', key);
    if (!lost) return;
    await this.forget(key);
    if (percent !== undefined && percent <= (lost.firstPercent ?? -1)) return;
    throw new AssayError(
      'conflict',
      'The earlier chunks of this upload are gone, because it was idle too long or Assay was closed. Send it again from the start.',
    );
  }

  /** Lends `use` a chunk once it has all arrived, so that one that stalls holds up no other. */
  async receive<T>(key: string | null, bytes: AsyncIterable<Uint8Array>, use: (chunk: Received) => Promise<T>) {
    const path = join(this.folder, randomUUID());
    const hash = createHash('sha256');
    const restartIdleTimer = (chunksOf: string) => this.open.get(chunksOf)?.timer.refresh();
    async function* digesting(chunksOf: string) {
      for await (const piece of bytes) {
        restartIdleTimer(chunksOf);
        hash.update(piece);
        yield piece;
      }
    }
    try {
      const size = await write(key === null ? bytes : digesting(key), path);
      return await use({ path, size, digest: key === null ? '' : hash.digest('hex') });
    } finally {
      await rm(path, { force: true });
    }
  }

  /** Puts a chunk at a place among an upload's, and drops any that were there or later. */
  async put(upload: Upload, place: number, { path, ...chunk }: Received): Promise<void> {
    const target = this.pathOf(upload);
    upload.chunks.length = upload.next = place;
    const start = sizeOf(upload);
    if (start === 0) await move(path, target);
    else {
      await truncate(target, start);
      await write(createReadStream(path, { highWaterMark: 2 ** 20 }), target, start);
    }
    upload.next = upload.chunks.push(chunk);
  }

  /** Keeps an upload for its next chunk, until it has been idle too long. */
  async keep(key: string, upload: Upload): Promise<void> {
    const known = this.open.get(key);
    clearTimeout(known?.timer);
    const expire = () =>
      this.inTurn(key, async () => {
        if (this.open.get(key)?.timer === timer) await this.drop(key);
      }).catch(() => {});
    const timer = setTimeout(() => void expire(), limits.uploadIdleMinutes * 60_000).unref();
    this.open.set(key, { upload, timer });
    if (known) return;
    const record = 'INSERT OR REPLACE INTO uploads VALUES (?, ?)';
    await this.catalog.write((run) => run(record, key, upload.chunks[0]?.percent ?? null));
  }

  /** Ends an upload, and leaves its file to the caller. */
  async release(key: string): Promise<void> {
    clearTimeout(this.open.get(key)?.timer);
    if (this.open.delete(key)) await this.forget(key);
  }

  async discard(key: string): Promise<void> {
    await this.drop(key);
    await this.forget(key);
  }

  async close(): Promise<void> {
    for (const key of this.open.keys()) await this.drop(key);
  }

  private async drop(key: string): Promise<void> {
    const known = this.open.get(key);
    if (!known) return;
    clearTimeout(known.timer);
    this.open.delete(key);
    await rm(this.pathOf(known.upload), { force: true });
  }

  private forget(key: string): Promise<void> {
    return this.catalog.write((run) => run('DELETE FROM uploads WHERE key = ?', key));
  }
}
