import { refuseInput } from '../engine/export/same-file';
import { replaceable, writeWhole } from '../engine/export/whole-file';
import type { Context } from './context';
import { inputFiles, permissionsOf } from './input-files';
import { checkOutsideWorkspace } from './outside-workspace';

export { isFailingHeader } from '../engine/export/failing';
export { modeWithin } from '../engine/export/permissions';
export type { InputFile } from '../engine/export/same-file';
export { refuseInput, replaceable };

export interface Target {
  path: string;
  replaceIfExists: boolean;
}

export type Write = (content: AsyncIterable<string | Buffer>, signal?: AbortSignal) => Promise<void>;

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
  await checkOutsideWorkspace(context, path);
  await refuseInputs();
  await replaceable(path, replaceIfExists);
  return async (content, signal) => {
    // The file may have been imported while the job waited its turn.
    await refuseInputs();
    await writeWhole(path, content, signal, replaceIfExists, sources);
  };
}
