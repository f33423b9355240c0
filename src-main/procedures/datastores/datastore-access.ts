import { realpath } from 'node:fs/promises';
import { isAbsolute, relative, sep } from 'node:path';
import type { Connection } from '@shared/datastores/datastore';
import { AssayError } from '@shared/errors';
import { expecting } from '@shared/log';
import type { Context } from '../context';

function isWithin(path: string, folder: string): boolean {
  const way = relative(folder, path);
  return way.split(sep)[0] !== '..' && !isAbsolute(way);
}

/** Whether `wanted` reaches nothing that the `known` connection does not. */
async function covers(known: Connection, wanted: Connection, workspace: string): Promise<boolean> {
  if (known.kind === 'postgres' || wanted.kind === 'postgres')
    return (
      known.kind === 'postgres' &&
      wanted.kind === 'postgres' &&
      (['host', 'port', 'tls', 'caCertificate', 'user', 'passwordVariable'] as const).every(
        (key) => known[key] === wanted[key],
      )
    );
  if (!isWithin(wanted.path, known.path)) return false;
  // A link may lead out again.
  const unreachable = expecting(/^E[A-Z]+:/, 'ERR_INVALID_ARG_VALUE');
  const [path, folder] = await Promise.all([wanted, known].map((each) => realpath(each.path).catch(unreachable)));
  return Boolean(path && folder) && isWithin(path!, folder!) && !isWithin(path!, workspace);
}

/** Over HTTP, anyone but the workspace's owner can name only what a datastore already reaches. */
export async function checkMayName(
  { pathOf, isOwner, datastores, folder }: Context,
  wanted: Connection,
): Promise<void> {
  if (!pathOf || isOwner) return;
  for (const { connection } of datastores.list()) if (await covers(connection, wanted, folder)) return;
  const allowed =
    wanted.kind === 'postgres'
      ? 'the host, port, encryption, CA certificate, user and password variable of a datastore'
      : 'a path that exists within a datastore';
  throw new AssayError(
    'forbidden',
    `A request may name only ${allowed} that the workspace's owner has added, in the interface or with "assay datastore add".`,
  );
}
