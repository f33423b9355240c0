import { realpath } from 'node:fs/promises';
import { basename, dirname, join, relative, sep } from 'node:path';
import { AssayError } from '@shared/errors';
import { isCatalogFile } from '../workspace/catalog';
import type { Context } from './context';

/** Refuses a path to write to that is among the workspace's own files, by whatever link it is reached. */
export async function checkOutsideWorkspace({ folder }: Context, path: string): Promise<void> {
  const parent = await realpath(dirname(path)).catch(() => {
    throw new AssayError('not_found', `There is no folder at ${dirname(path)}.`);
  });
  const [top = ''] = relative(folder, join(parent, basename(path)))
    .toLowerCase()
    .split(sep);
  if (top === 'data' || top === 'results' || top.startsWith('lock.duckdb') || isCatalogFile(top))
    throw new AssayError('invalid_input', `${path} is among the files of Assay's workspace. Choose another folder.`);
}
