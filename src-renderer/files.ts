import type { FileKind } from '@shared/bridge';
import { notify, notifyFailure } from './components/notify';
import { host } from './transport';

// The only module that knows how a file gets from the user to Assay, and back.

export const fileNameOf = (path: string): string => path.split(/[\\/]/).findLast(Boolean) ?? path;

/** Empty if the user cancels. Without a `kind`, it offers tables. */
export const chooseFiles = (options: { multiple: boolean; kind?: FileKind }): Promise<string[]> =>
  host.chooseFiles(options);

/** A browser only uploads copies, so there the place of a datastore is typed. */
export const canChoosePlaces = host.chooseFolder !== undefined;

/** A folder, or else a file of this `kind`, to be read where it is. Undefined if the user cancels. */
export const choosePlace = async (kind?: FileKind): Promise<string | undefined> =>
  kind ? (await chooseFiles({ multiple: false, kind }))[0] : ((await host.chooseFolder?.()) ?? undefined);

export async function droppedPaths(files: File[]): Promise<string[]> {
  const paths = await Promise.all(files.map((file) => host.pathOf(file)));
  if (paths.includes('')) notify('Assay reads files that are on disk. Save the file first, then drop it here.');
  return paths.filter(Boolean);
}

export interface Target {
  path: string;
  replaceIfExists: boolean;
}

/** Asks where a file goes, and has `write` put it there. `write` says what the file holds, such as "12 rows". */
export function saveFile(
  name: string,
  kind: FileKind,
  write: (target: Target) => Promise<{ holds: string; note?: string }>,
): void {
  async function save() {
    const path = await host.chooseSavePath({ name: `${name}.${kind.extensions[0]}`, kind });
    if (path === null) return;
    // The dialog has already asked about replacing.
    const { holds, note } = await write({ path, replaceIfExists: true });
    await host.download?.(path, fileNameOf(path));
    notify(`Saved ${holds} as ${host.download ? fileNameOf(path) : path}.${note ? ` ${note}` : ''}`);
  }
  save().catch((error: unknown) => notifyFailure(error, 'Nothing was saved'));
}
