import { realpath } from 'node:fs/promises';
import { basename, dirname, join, relative, sep } from 'node:path';
import { AssayError } from '@shared/errors';
import { refuseInput } from '../../engine/export/same-file';
import { replaceable, writeWhole } from '../../engine/export/whole-file';
import { isCatalogFile } from '../../workspace/catalog';
import type { Context } from '../context';
import { inputFiles, permissionsOf } from './input-files';

export { isFailingHeader } from '../../engine/export/failing';
export { modeWithin } from '../../engine/export/permissions';
export type { InputFile } from '../../engine/export/same-file';
export { refuseInput, replaceable };

export interface Target {
  path: string;
  replaceIfExists: boolean;
}

export type Write = (content: AsyncIterable<string | Buffer>, signal?: AbortSignal) => Promise<void>;

/** Refuses a path that is among the workspace's own files, by whatever link it is reached. */
async function checkOutsideWorkspace({ folder }: Context, path: string): Promise<void> {
  const [top = ''] = relative(folder, join(await realpath(dirname(path)), basename(path)))
    .toLowerCase()
    .split(sep);
  if (/^(data|results|lock\.duckdb.*|assay(-previous)?\.log)$/.test(top) || isCatalogFile(top))
    throw new AssayError('invalid_input', `${path} is among the files of Assay's workspace. Choose another folder.`);
}

/**
 * The one way to write a file for the user. It refuses a path that must not be written to before any work is done, and
 * gives a function that writes the file, no more open than the files that `datasetIds` come from.
 */
export async function outputFile(
  context: Context,
  { path, replaceIfExists }: Target,
  datasetIds: string[],
): Promise<Write> {
  const sources = (await Promise.all(datasetIds.map((id) => permissionsOf(context, id)))).flat();
  const refuseInputs = () => refuseInput(path, () => inputFiles(context));
  await refuseInputs();
  await replaceable(path, replaceIfExists);
  await checkOutsideWorkspace(context, path);
  return async (content, signal) => {
    // The file may have been imported while the job waited its turn.
    await refuseInputs();
    await writeWhole(path, content, { replace: replaceIfExists, sources, signal });
  };
}
