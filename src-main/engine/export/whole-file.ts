import { randomUUID } from 'node:crypto';
import { createWriteStream, type Stats } from 'node:fs';
import { rm, stat } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { AssayError } from '@shared/errors';
import { expecting, fileError, logged } from '@shared/log';
import { move } from '../move';
import { ownPrefix, removeLeftovers } from '../leftovers';
import { modeWithin, type Permissions } from './permissions';

const noFolder = (path: string) => new AssayError('not_found', `There is no folder at ${dirname(path)}.`);

/** Gives the file at a path, if there is one. Refuses a path that cannot or may not be written to. */
export async function replaceable(path: string, replace: boolean): Promise<Stats | undefined> {
  const [existing, folder] = await Promise.all(
    [path, dirname(path)].map((each) => stat(each).catch(expecting(fileError))),
  );
  if (!folder?.isDirectory()) throw noFolder(path);
  if (existing && !existing.isFile()) throw new AssayError('invalid_input', `${path} is not a file.`);
  if (existing && !replace)
    throw new AssayError('conflict', `${path} already exists. Choose another name, or choose to replace it.`);
  return existing;
}

/**
 * Writes a file for the user, which appears whole or not at all. It is no more open than its `sources`, or than the
 * file that it replaces.
 */
export async function writeWhole(
  path: string,
  content: AsyncIterable<string | Buffer>,
  { replace, sources, signal }: { replace: boolean; sources: Permissions[]; signal?: AbortSignal },
): Promise<void> {
  const existing = await replaceable(path, replace);
  const mode = await modeWithin(existing ? [existing, ...sources] : sources, dirname(path));
  await removeLeftovers(dirname(path));
  const draft = join(dirname(path), `.${ownPrefix}${randomUUID().slice(0, 6)}.part`);
  try {
    await pipeline(content, createWriteStream(draft, { flush: true, highWaterMark: 2 ** 22, mode }), { signal });
    await replaceable(path, replace);
    await move(draft, path);
  } catch (error) {
    await rm(draft, { force: true }).catch(logged('Removing an unfinished export'));
    const { code, path: failed } = error as NodeJS.ErrnoException;
    if (failed !== draft) throw error;
    if (code === 'ENOENT' || code === 'ENOTDIR') throw noFolder(path);
    throw new AssayError(
      'storage_failed',
      `${path} could not be written (${code}). Check that it is not open elsewhere, or choose another folder.`,
    );
  }
}
