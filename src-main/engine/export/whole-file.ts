import { randomUUID } from 'node:crypto';
import { createWriteStream, type Stats } from 'node:fs';
import { rm, stat } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { AssayError } from '@shared/errors';
import { move } from '../move';
import { ownPrefix, removeLeftovers } from '../leftovers';

/** Gives the file at a path, unless it may not be written over. */
export async function replaceable(path: string, replace: boolean): Promise<Stats | undefined> {
  const existing = await stat(path).catch(() => undefined);
  if (existing && !existing.isFile()) throw new AssayError('invalid_input', `${path} is not a file.`);
  if (existing && !replace)
    throw new AssayError('conflict', `${path} already exists. Choose another name, or choose to replace it.`);
  return existing;
}

/** Writes a file for the user, which appears whole or not at all. */
export async function writeWhole(
  path: string,
  content: AsyncIterable<string | Buffer>,
  signal?: AbortSignal,
  replace = true,
): Promise<void> {
  const existing = await replaceable(path, replace);
  await removeLeftovers(dirname(path));
  const draft = join(dirname(path), `.${ownPrefix}${randomUUID().slice(0, 6)}.part`);
  try {
    await pipeline(content, createWriteStream(draft, { flush: true, highWaterMark: 2 ** 22, mode: existing?.mode }), {
      signal,
    });
    await replaceable(path, replace);
    await move(draft, path);
  } catch (error) {
    await rm(draft, { force: true }).catch(() => {});
    const { code, path: failed } = error as NodeJS.ErrnoException;
    if (failed !== draft) throw error;
    if (code === 'ENOENT' || code === 'ENOTDIR')
      throw new AssayError('not_found', `There is no folder at ${dirname(path)}.`);
    throw new AssayError(
      'storage_failed',
      `${path} could not be written (${code}). Check that it is not open elsewhere, or choose another folder.`,
    );
  }
}
