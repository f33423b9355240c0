import { isAbsolute } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import type { Connection, Datastore } from '@shared/datastores/datastore';
import { AssayError } from '@shared/errors';
import { datastores } from '@shared/datastores/procedures';
import { folderStore } from '../../engine/stores/folder';
import { renamedTables } from '../../engine/stores/renamed-tables';
import type { Listed } from '../../engine/stores/store';
import { datastoreResource } from '../../jobs/queue';
import type { StoredDatastore } from '../../workspace/datastores';
import type { Context } from '../context';
import { checkMayName } from './datastore-access';
import { family } from '../family';
import { tablesOf } from './open-store';

const invalid = (message: string) => new AssayError('invalid_input', message);

const shown = ({ sealedPassword, ...datastore }: StoredDatastore): Datastore => ({
  ...datastore,
  hasPassword: sealedPassword !== null,
});

async function checkConnection(context: Context, connection: Connection): Promise<void> {
  if (connection.kind !== 'postgres' && !isAbsolute(connection.path)) throw invalid('path: must be a full path.');
  if (connection.kind === 'folder' && connection.patterns.some((pattern) => pattern.includes('/')))
    throw invalid(
      'patterns: a pattern is for the files in the folder itself. Add a subfolder as a datastore of its own.',
    );
  // An address with a password in it would be stored as it is.
  if (connection.kind === 'postgres' && /@|:\/\//.test(connection.host))
    throw invalid('host: give only the name or address of the server, and the rest in the other fields.');
  await checkMayName(context, connection);
}

async function sealed(
  { keychain }: Context,
  connection: Connection,
  password: string | null | undefined,
): Promise<string | null> {
  if (!password) return null;
  if (connection.kind !== 'postgres' || connection.passwordVariable)
    throw invalid('password: it is only for PostgreSQL, and in place of an environment variable.');
  if (!keychain || !(await keychain.isAvailable()))
    throw invalid('password: there is no keychain here to guard it. Name an environment variable that holds it.');
  return await keychain.seal(password);
}

/** A stored password goes only to the server that it was given for, and no less safely. */
const recipientOf = (connection: Connection) =>
  connection.kind === 'postgres' && [
    connection.host,
    connection.port,
    connection.tls,
    connection.caCertificate,
    connection.passwordVariable,
  ];

/** The tables that an edit of a folder's patterns gives other names. Of two that become one, that with more checks moves. */
async function renamedBy(context: Context, before: StoredDatastore, after: StoredDatastore, tables: Listed[]) {
  const [old, { connection }] = [before.connection, after];
  if (old.kind !== 'folder' || connection.kind !== 'folder') return undefined;
  const read = context.datasets
    .of(before.id)
    .map(({ id, tableName }) => ({ name: tableName!, countChecks: context.checks.activeFor(id).length }))
    .sort((a, b) => b.countChecks - a.countChecks)
    .map(({ name }) => name);
  return renamedTables(await folderStore(connection.path, old.patterns).list(), tables, read);
}

async function save(context: Context, ...given: Parameters<Context['datastores']['save']>): Promise<Datastore> {
  const saved = await context.datastores.save(...given);
  context.announce({ type: 'datastores' });
  return shown(saved);
}

export default family(datastores, {
  'datastores.list': (_, context) => context.datastores.list().map(shown),

  'datastores.abilities': async (_, { keychain }) => ({ keychain: (await keychain?.isAvailable()) ?? false }),

  async 'datastores.add'({ name, connection, password }, context) {
    await checkConnection(context, connection);
    const datastore = { name, connection, sealedPassword: await sealed(context, connection, password) };
    await tablesOf(context, datastore);
    return save(context, { ...datastore, createdAt: context.now(), createdBy: context.user });
  },

  async 'datastores.update'({ datastoreId, password, ...change }, context) {
    const before = context.datastores.get(datastoreId);
    const { name = before.name, connection = before.connection } = change;
    await checkConnection(context, connection);
    const keeps = password === undefined && isDeepStrictEqual(recipientOf(connection), recipientOf(before.connection));
    const sealedPassword = keeps ? before.sealedPassword : await sealed(context, connection, password);
    const datastore = { ...before, name, connection, sealedPassword };
    if (!password && isDeepStrictEqual(connection, before.connection)) return save(context, datastore);
    return save(context, datastore, await renamedBy(context, before, datastore, await tablesOf(context, datastore)));
  },

  async 'datastores.delete'({ datastoreId }, { datasets, datastores, jobs, operations, announce }) {
    datastores.get(datastoreId);
    await jobs.without(datastoreResource(datastoreId), async () => {
      const freed = datasets.of(datastoreId);
      await operations.delete('datastoreId', datastoreId);
      await datastores.delete(datastoreId);
      for (const type of ['datastores', 'operations', 'schedules'] as const) announce({ type });
      for (const { id } of freed) announce({ type: 'dataset', datasetId: id });
    });
  },

  async 'datastores.tables'({ datastoreId }, context) {
    if (datastoreId === null)
      return context.datasets.of(null).map(({ id, name }) => ({ name, kind: 'file' as const, datasetId: id }));
    const tables = await tablesOf(context, context.datastores.get(datastoreId));
    const ids = new Map(context.datasets.of(datastoreId).map(({ id, tableName }) => [tableName, id]));
    return tables.map(({ name, kind, files }) => ({
      name,
      kind,
      ...(kind === 'pattern' && { countFiles: files?.length }),
      datasetId: ids.get(name) ?? null,
    }));
  },
});
