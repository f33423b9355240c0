import type pg from 'pg';
import type { DeclaredType } from '@shared/datastores/datastore';
import { unreadable } from '../import/refusals';
import type { Listed } from './store';

export interface CatalogColumn extends DeclaredType {
  /** Its place in the primary key. */
  place: number | null;
  mayRead: boolean;
}

/** A partition is read as part of its parent, unless that lies in another schema or may not be read. */
const tablesQuery = `WITH tables AS (
    SELECT oid, relname, relkind, relispartition, relispopulated AND has_any_column_privilege(oid, 'SELECT') AS readable
    FROM pg_catalog.pg_class WHERE relnamespace = $1 AND relkind IN ('r', 'p', 'f', 'v', 'm'))
  SELECT relname AS name, CASE WHEN relkind IN ('v', 'm') THEN 'view' ELSE 'table' END AS kind, readable FROM tables t
  WHERE NOT (relispartition AND EXISTS (
    SELECT FROM pg_catalog.pg_inherits JOIN tables parent ON parent.oid = inhparent
    WHERE inhrelid = t.oid AND parent.readable))
  ORDER BY relname`;

/** A domain may be over another domain, so each column's type is followed down to one that is not. */
const columnsQuery = `WITH RECURSIVE types AS (
    SELECT attnum, atttypid AS type, atttypmod AS modifier FROM pg_catalog.pg_attribute
    WHERE attrelid = $1::regclass AND attnum > 0 AND NOT attisdropped
    UNION ALL
    SELECT attnum, typbasetype, typtypmod FROM types JOIN pg_catalog.pg_type t ON t.oid = type WHERE typtype = 'd')
  SELECT attname AS column, format_type(atttypid, atttypmod) AS declared, format_type(type, modifier) AS base,
    (SELECT array_position(conkey, attnum) FROM pg_catalog.pg_constraint WHERE conrelid = attrelid AND contype = 'p') AS place,
    has_column_privilege(attrelid, attnum, 'SELECT') AS "mayRead"
  FROM pg_catalog.pg_attribute JOIN types USING (attnum) JOIN pg_catalog.pg_type t ON t.oid = type
  WHERE attrelid = $1::regclass AND typtype <> 'd' ORDER BY attnum`;

const types: [RegExp, DeclaredType['type']][] = [
  [/^(smallint|integer|bigint|numeric\(([12]?\d|3[0-8]),0\))$/, 'integer'],
  [/^(real|double precision|numeric(\(.*\))?)$/, 'number'],
  [/^boolean$/, 'boolean'],
  [/^date$/, 'date'],
  [/^timestamp.* zone$/, 'datetime'],
  // Its text follows the server's locale.
  [/^money$/, null],
];
const typeOf = (base: string) => (types.find(([pattern]) => pattern.test(base)) ?? [base, 'string' as const])[1];

/** The tables and views of a schema that the user may read. */
export async function listTables(client: pg.Client, schema: string): Promise<Listed[]> {
  const { rows: schemas } = await client.query<{ oid: number; usable: boolean }>(
    `SELECT oid, has_schema_privilege(oid, 'USAGE') AS usable FROM pg_catalog.pg_namespace WHERE nspname = $1`,
    [schema],
  );
  const [found] = schemas;
  if (!found) throw unreadable(`${client.database} has no schema named ${schema}.`);
  if (!found.usable) throw unreadable(`${client.user} may not use the schema ${schema}. Grant it USAGE.`);
  const { rows } = await client.query<Listed & { readable: boolean }>(tablesQuery, [found.oid]);
  const tables = rows.flatMap(({ name, kind, readable }) => (readable ? { name, kind } : []));
  if (tables.length === 0 && rows.length > 0)
    throw unreadable(`${client.user} may read no table of the schema ${schema}. Grant it SELECT.`);
  return tables;
}

export async function listColumns(client: pg.Client, table: string): Promise<CatalogColumn[]> {
  const { rows } = await client.query<Omit<CatalogColumn, 'type'> & { base: string }>(columnsQuery, [table]);
  return rows.map(({ base, ...column }) => ({ ...column, type: typeOf(base) }));
}

/**
 * Whether row-level security filters a table, or any table behind a view. With `row_security` off, PostgreSQL refuses a
 * query that a policy would apply to. Call it within a transaction.
 */
export async function hidesRows(client: pg.Client, table: string): Promise<boolean> {
  await client.query('SAVEPOINT probe; SET LOCAL row_security = off');
  try {
    await client.query(`SELECT FROM ${table} LIMIT 0`);
    return false;
  } catch (error) {
    if ((error as pg.DatabaseError).routine === 'check_enable_rls') return true;
    throw error;
  } finally {
    await client.query('ROLLBACK TO probe');
  }
}
