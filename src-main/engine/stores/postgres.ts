import { createWriteStream } from 'node:fs';
import { pipeline } from 'node:stream/promises';
import pg from 'pg';
import { to as copyTo } from 'pg-copy-streams';
import type { Connection, DeclaredType } from '@shared/datastores/datastore';
import { AssayError } from '@shared/errors';
import { logError } from '@shared/log';
import { Notes } from '../import/notes';
import { unreadable } from '../import/refusals';
import { withDump, type Dump } from './dump';
import { checkRow, lastCell, padding, rowEnd } from './dump-format';
import { hidesRows, listColumns, listTables } from './postgres-catalog';
import type { Reading, Store, Threshold } from './store';

type Server = Extract<Connection, { kind: 'postgres' }>;
const { escapeIdentifier: quoted, escapeLiteral: literal } = pg;

/** One snapshot for the count and the rows, with text that no setting of the server changes. */
const begin = `BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY;
  SET LOCAL client_encoding = 'UTF8'; SET LOCAL DateStyle = 'ISO'; SET LOCAL IntervalStyle = 'postgres';
  SET LOCAL TimeZone = 'UTC'; SET LOCAL extra_float_digits = 3; SET LOCAL bytea_output = 'hex';
  SET LOCAL synchronize_seqscans = off; SET LOCAL row_security = on`;

/** Nothing where the column's declared type cannot be compared with the threshold, as with times kept in text. */
function conditionOf(threshold: Threshold, columns: DeclaredType[]): string | undefined {
  const found = columns.find(({ column }) => column === threshold.column);
  if ('time' in threshold && (found?.type === 'date' || found?.type === 'datetime'))
    return `${quoted(found.column)} > ${literal(threshold.time)}::timestamptz`;
  if ('batch' in threshold && (found?.type === 'integer' || found?.type === 'number'))
    return `${quoted(found.column)} > ${threshold.batch}`;
  return undefined;
}

async function dump(client: pg.Client, table: string, name: string, reading: Reading, path: string): Promise<Dump> {
  const { limit, threshold, session } = reading;
  await client.query(begin);
  const all = await listColumns(client, table);
  if (all.length === 0) throw unreadable(`${name} has no columns.`);
  const stated = all.filter(({ mayRead }) => mayRead);
  if (stated.length === 0) throw unreadable(`${client.user} may not read ${name}.`);
  const withheld = all.filter(({ mayRead }) => !mayRead).map(({ column }) => column);
  const isRestricted = await hidesRows(client, table);
  const notes = new Notes();
  if (isRestricted)
    notes.add('row_security', `These are only the rows that ${client.user} may see under row-level security.`);
  if (withheld.length > 0)
    notes.add(
      'withheld_columns',
      `Left out the columns that ${client.user} may not read: ${withheld.join(', ')}.`,
      withheld.length,
    );
  const columns = stated.map(({ column, declared, type }) => ({ column, declared, type }));
  const namesOf = (chosen: DeclaredType[]) => chosen.map(({ column }) => `t.${quoted(column)}`).join();
  const condition = threshold ? conditionOf(threshold, columns) : 'true';
  const narrows = condition !== undefined && (threshold !== null || limit !== null);
  const key = stated.filter(({ place }) => place !== null).sort((a, b) => a.place! - b.place!);
  const query = `SELECT ${namesOf(stated)}, ${literal(lastCell)} FROM ${table} t WHERE ${condition ?? 'true'}
    ${key.length > 0 ? `ORDER BY ${namesOf(key)}` : ''}
    LIMIT ${(narrows && limit) || 'ALL'}`;
  const count = narrows ? await client.query<{ count: string }>(`SELECT count(*) FROM ${table}`) : undefined;

  let [longestRow, sinceEnd] = [0, 0];
  async function* measured(pieces: AsyncIterable<Buffer>) {
    yield padding;
    // An end that is split between two pieces is missed, which only makes the figure generous.
    for await (const piece of pieces) {
      let from = 0;
      for (let end; (end = piece.indexOf(rowEnd, from)) >= 0; from = end + rowEnd.length) {
        longestRow = Math.max(longestRow, sinceEnd + end - from);
        sinceEnd = 0;
      }
      longestRow = Math.max(longestRow, (sinceEnd += piece.length - from));
      checkRow(longestRow, name);
      yield piece;
    }
  }
  await pipeline(
    client.query(copyTo(`COPY (${query}) TO STDOUT (FORMAT csv, FORCE_QUOTE *)`)),
    measured,
    createWriteStream(path, { mode: 0o600, highWaterMark: 2 ** 21 }),
    { signal: session.signal },
  );
  return {
    columns,
    longestRow,
    isRestricted,
    notes: notes.list(),
    countSourceRows: count && Number(count.rows[0]!.count),
  };
}

const unknownAuthority = /SELF_SIGNED_CERT|^UNABLE_TO_(VERIFY_LEAF|GET_ISSUER)/;

/** Each use has a connection of its own, so that a table which fails leaves nothing broken for the next. */
async function connected<T>(
  { host, port, database, user, tls, caCertificate }: Server,
  password: string | undefined,
  signal: AbortSignal | undefined,
  work: (client: pg.Client) => Promise<T>,
): Promise<T> {
  signal?.throwIfAborted();
  const isLocal = /^(localhost$|127\.[\d.]+$|::1$|\/)/.test(host);
  const mode = tls ?? (isLocal && !caCertificate ? 'off' : 'verify');
  const client = new pg.Client({
    host,
    port,
    database,
    user,
    // As a function, it keeps the driver from sending PGPASSWORD or a line of .pgpass in its place.
    password() {
      if (password === undefined) throw new Error('it wants a password, and none is set');
      return password;
    },
    ssl: mode !== 'off' && { rejectUnauthorized: mode === 'verify', ca: caCertificate },
    application_name: 'Assay',
    connectionTimeoutMillis: 10_000,
    keepAlive: true,
  });
  client.on('error', (error) => signal?.aborted || logError(error, 'Holding a connection to PostgreSQL'));
  const cut = () => void client.connection.stream.destroy();
  signal?.addEventListener('abort', cut);
  try {
    await client.connect();
    return await work(client);
  } catch (error) {
    signal?.throwIfAborted();
    const { message, code, path } = error as NodeJS.ErrnoException;
    if (error instanceof AssayError || code === 'ENOSPC' || path) throw error;
    const advice = unknownAuthority.test(code ?? '')
      ? " Give the certificate of the server's authority as the CA certificate (--ca-certificate)."
      : '';
    throw unreadable(`PostgreSQL at ${host}:${port} could not be read: ${message || code}.${advice}`);
  } finally {
    signal?.removeEventListener('abort', cut);
    await client.end();
  }
}

export const postgresStore = (server: Server, password: string | undefined, signal?: AbortSignal): Store => ({
  list: () =>
    connected(server, password, signal, async (client) => {
      await client.query(begin);
      return listTables(client, server.schema);
    }),

  fetch({ name }, reading, work) {
    const table = `${quoted(server.schema)}.${quoted(name)}`;
    const write = (path: string) =>
      connected(server, password, signal, (client) => dump(client, table, name, reading, path));
    return withDump(name, reading, write, work);
  },
});
