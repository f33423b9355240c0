import { randomUUID } from 'node:crypto';
import { createWriteStream } from 'node:fs';
import { rename, rm, stat } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { AssayError } from '@shared/errors';

/** Writes a file for the user, which appears whole or not at all. */
export async function writeWhole(
  path: string,
  content: AsyncIterable<string | Buffer>,
  signal?: AbortSignal,
): Promise<void> {
  const existing = await stat(path).catch(() => undefined);
  if (existing && !existing.isFile()) throw new AssayError('invalid_input', `${path} is not a file.`);
  const draft = join(dirname(path), `.${basename(path).slice(0, 100)}.${randomUUID().slice(0, 8)}.part`);
  try {
    await pipeline(content, createWriteStream(draft, { flush: true, highWaterMark: 2 ** 22, mode: existing?.mode }), {
      signal,
    });
    await rename(draft, path);
  } catch (error) {
    await rm(draft, { force: true });
    const { code, path: failed } = error as NodeJS.ErrnoException;
    if (failed !== draft) throw error;
    if (code === 'ENOENT') throw new AssayError('not_found', `There is no folder at ${dirname(path)}.`);
    throw new AssayError(
      'storage_failed',
      `${path} could not be written (${code}). Check that it is not open elsewhere, or choose another folder.`,
    );
  }
}
