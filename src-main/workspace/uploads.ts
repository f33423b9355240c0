import { createWriteStream } from 'node:fs';
import { rm, truncate } from 'node:fs/promises';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { AssayError } from '@shared/errors';
import type { ImportSettings, SourceDetails } from '@shared/import';
import type { Job } from '@shared/job';
import { limits } from '@shared/limits';
import type { Catalog } from './catalog';

export interface Upload {
  /** Its user and name; null if no other chunk can join it. */
  key: string | null;
  job: Job & { datasetId: string };
  settings: ImportSettings;
  source: SourceDetails;
  size: number;
  firstPercent?: number;
  percent?: number;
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

  /** Adds all of the bytes, or none. */
  async append(upload: Upload, bytes: AsyncIterable<Uint8Array>): Promise<void> {
    const path = this.pathOf(upload);
    const file = createWriteStream(path, { flags: 'a', mode: 0o600, highWaterMark: 2 ** 20 });
    const closed = new Promise<void>((resolve) => file.once('close', resolve));
    try {
      await pipeline(bytes, file);
      upload.size += file.bytesWritten;
    } catch (error) {
      await closed;
      await (upload.size > 0 ? truncate(path, upload.size) : rm(path, { force: true }));
      throw error;
    }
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
    await this.catalog.write((run) => run(record, key, upload.firstPercent ?? null));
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
