import { stat } from 'node:fs/promises';
import { join } from 'node:path';
import type { Connection } from '@shared/datastores/datastore';
import { AssayError } from '@shared/errors';
import { expecting, fileError } from '@shared/log';
import type { Permissions } from '../../engine/export/permissions';
import type { InputFile } from '../../engine/export/same-file';
import type { Context } from '../context';

const ownerOnly: Permissions = { mode: 0o600, gid: 0 };

/** The files that a datastore reads: all of them, or those of one table. */
async function filesOf(connection: Connection, table?: string | null): Promise<string[]> {
  if (connection.kind === 'postgres') return [];
  if (connection.kind === 'sqlite') return [connection.path];
  const { folderStore } = await import('../../engine/stores/folder');
  // A folder that cannot be read, such as one on a disk that is unplugged, must not stop every export.
  const tables = await folderStore(connection.path, connection.patterns).list().catch(expecting(AssayError));
  return (tables ?? [])
    .filter(({ name }) => !table || name === table)
    .flatMap(({ files = [] }) => files.map((name) => join(connection.path, name)));
}

/** Every file of the user's that the workspace's datasets come from. */
export async function inputFiles({ datasets, datastores }: Context): Promise<InputFile[]> {
  const inputs: InputFile[] = datasets
    .list()
    .flatMap(({ id, name }) =>
      datasets.importedFiles(id).map(({ path }) => ({ file: path, role: `the file that ${name} was imported from` })),
    );
  for (const { name, connection } of datastores.list()) {
    // SQLite keeps recent changes in files beside the database.
    const endings = connection.kind === 'sqlite' ? ['', '-wal', '-journal'] : [''];
    for (const file of await filesOf(connection))
      inputs.push(...endings.map((ending) => ({ file: file + ending, role: `a file of the datastore ${name}` })));
  }
  return inputs;
}

/** The permissions of the files that a dataset comes from. A datastore's file that cannot be seen counts as private. */
export async function permissionsOf({ datasets, datastores }: Context, datasetId: string): Promise<Permissions[]> {
  const { datastoreId, tableName } = datasets.get(datasetId);
  const imported = datasets.importedFiles(datasetId);
  const connection = datastoreId === null ? undefined : datastores.get(datastoreId).connection;
  if (!connection || connection.kind === 'postgres') return imported;
  const files = await filesOf(connection, tableName);
  if (files.length === 0) return [ownerOnly];
  const found = await Promise.all(files.map((file) => stat(file).catch(expecting(fileError))));
  return [...imported, ...found.map((stats) => stats ?? ownerOnly)];
}
