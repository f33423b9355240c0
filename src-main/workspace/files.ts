import type { Stats } from 'node:fs';
import { link, open, realpath, rm, stat, writeFile } from 'node:fs/promises';
import { basename, dirname } from 'node:path';
import { AssayError } from '@shared/errors';
import { expecting, fileError, logged } from '@shared/log';
import { copy } from '../engine/copy';
import { move } from '../engine/move';
import type { Progress } from '../engine/sql/session';
import { changedMeanwhile, unreadable } from '../engine/import/refusals';

async function sync(path: string, flags: string): Promise<void> {
  await using handle = await open(path, flags);
  await handle.sync();
}

/** A new name is safe only once its folder is. Windows cannot open a folder, and does not need this. */
const syncName = (path: string) => (process.platform === 'win32' ? Promise.resolve() : sync(dirname(path), 'r'));

export async function syncFile(path: string): Promise<void> {
  await sync(path, 'r+');
  await syncName(path);
}

let drafts = 0;

/** After a crash the file holds either its old bytes or these. */
export async function writeDurably(path: string, bytes: Uint8Array | string): Promise<void> {
  const draft = `${path}.${++drafts}`;
  try {
    await writeFile(draft, bytes, { mode: 0o600, flush: true });
    await move(draft, path);
  } catch (error) {
    await rm(draft, { force: true }).catch(logged('Removing an unfinished file'));
    throw error;
  }
  await syncName(path);
}

/** Looks at a file that the user named, and says in plain words why it cannot be read. */
export async function inspect(path: string): Promise<Stats> {
  try {
    const stats = await stat(path);
    if (stats.isDirectory()) throw unreadable(`${basename(path)} is a folder, not a file.`);
    if (stats.isFile()) await (await open(path)).close();
    return stats;
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code === 'ENOENT' || code === 'ENOTDIR') throw new AssayError('not_found', `There is no file at ${path}.`);
    if (code === 'EACCES' || code === 'EPERM') throw unreadable(`You are not allowed to read ${path}.`);
    if (code === 'EBUSY') throw unreadable(`${basename(path)} is locked by another program. Close it there first.`);
    throw error;
  }
}

export async function checkUnchanged(path: string, before: Stats): Promise<void> {
  const after = (await stat(path).catch(expecting(fileError))) ?? before;
  if (before.isFile() && (after.size !== before.size || after.mtimeMs !== before.mtimeMs))
    throw changedMeanwhile(basename(path));
}

/** Copies a user's file, which `inspect` found as `before`. */
export async function copyIn(
  path: string,
  before: Stats,
  target: string,
  signal: AbortSignal,
  progress: Progress,
): Promise<void> {
  await copy(path, target, signal, (bytes) => before.isFile() && progress(bytes / before.size));
  await checkUnchanged(path, before);
}

/** Gives a user's file a second name instead of copying it, where the disk allows. The caller checks that it stays unchanged. */
export const linkIn: typeof copyIn = async (path, before, target, ...rest) => {
  // On Windows, removing the link fails while the file is open elsewhere, and clears the file's read-only mark.
  const mayLink = before.isFile() && process.platform !== 'win32';
  const linked = mayLink && (await link(await realpath(path), target).then(() => true, expecting(fileError)));
  if (!linked) await copyIn(path, before, target, ...rest);
};
