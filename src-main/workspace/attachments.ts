import { hash, randomUUID } from 'node:crypto';
import { createWriteStream } from 'node:fs';
import { readdir, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import type { FileOptions } from '@shared/export/export';
import { move } from '../engine/move';
import { syncFile } from './files';

type CharSet = FileOptions['charSet'];

/** The name that a user chose is only ever hashed, so it cannot lead anywhere. */
const prefixOf = (analysisId: string, name: string) => `${analysisId}.${hash('sha256', name)}.`;

/** Exports that are kept with an analysis. Each file's name starts with the id of its analysis, and is swept away without it. */
export class Attachments {
  constructor(private readonly folder: string) {}

  async find(analysisId: string, name: string): Promise<{ path: string; charSet: CharSet } | undefined> {
    const [path] = await this.startingWith(prefixOf(analysisId, name));
    return path === undefined ? undefined : { path, charSet: path.split('.').at(-1) as CharSet };
  }

  async save(
    analysisId: string,
    name: string,
    charSet: CharSet,
    bytes: AsyncIterable<Buffer>,
    signal: AbortSignal,
  ): Promise<void> {
    const draft = join(this.folder, randomUUID());
    const path = join(this.folder, prefixOf(analysisId, name) + charSet);
    try {
      await pipeline(bytes, createWriteStream(draft, { mode: 0o600, flush: true, highWaterMark: 2 ** 22 }), { signal });
      const before = await this.find(analysisId, name);
      if (before && before.path !== path) await rm(before.path);
      await move(draft, path);
      await syncFile(path);
    } finally {
      await rm(draft, { force: true });
    }
  }

  async deleteOf(analysisId: string): Promise<void> {
    for (const path of await this.startingWith(`${analysisId}.`)) await rm(path, { force: true });
  }

  private async startingWith(prefix: string): Promise<string[]> {
    return (await readdir(this.folder)).flatMap((name) => (name.startsWith(prefix) ? [join(this.folder, name)] : []));
  }
}
