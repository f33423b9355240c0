import { AssayError } from '@shared/errors';
import { folderStore } from '../../engine/stores/folder';
import type { Store } from '../../engine/stores/store';
import type { StoredDatastore } from '../../workspace/datastores';
import type { Context } from '../context';

type Reachable = Pick<StoredDatastore, 'connection' | 'sealedPassword'>;

async function passwordOf(
  { keychain }: Context,
  variable: string | undefined,
  sealed: string | null,
): Promise<string | undefined> {
  if (variable) {
    if (Object.hasOwn(process.env, variable)) return process.env[variable];
    throw new AssayError('invalid_input', `The environment variable ${variable} is not set where Assay runs.`);
  }
  if (!sealed) return undefined;
  try {
    return await keychain!.unseal(sealed);
  } catch (cause) {
    throw new AssayError(
      'invalid_input',
      'The password is guarded by a keychain that cannot be opened from here. Enter it again in the window, or name an environment variable.',
      { cause },
    );
  }
}

/** Opens a datastore for as long as `work` takes. */
export async function withStore<T>(
  context: Context,
  { connection, sealedPassword }: Reachable,
  signal: AbortSignal | undefined,
  work: (store: Store) => Promise<T>,
): Promise<T> {
  switch (connection.kind) {
    case 'folder':
      return work(folderStore(connection.path, connection.patterns));
    case 'sqlite':
      return (await import('../../engine/stores/sqlite')).withSqliteStore(connection.path, signal, work);
    case 'postgres': {
      const password = await passwordOf(context, connection.passwordVariable, sealedPassword);
      return work((await import('../../engine/stores/postgres')).postgresStore(connection, password, signal));
    }
  }
}

export const tablesOf = (context: Context, datastore: Reachable) =>
  withStore(context, datastore, undefined, (store) => store.list());
