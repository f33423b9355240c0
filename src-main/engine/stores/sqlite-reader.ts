import { closeSync, openSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { basename } from 'node:path';
import type { Database, SqlJsStatic, SqlValue } from 'sql.js';
import type { DeclaredType } from '@shared/datastores/datastore';
import { AssayError, classify } from '@shared/errors';
import { counted } from '@shared/wording';
import { rethrowUnless } from '@shared/log';
import { unreadable } from '../import/refusals';
import { countStored, noStoredCells, type Storage } from '../import/stored-types';
import { identifier } from '../sql/sql';
import type { Dump } from './dump';
import { checkRow, padding, rowEnd } from './dump-format';
import { imageOf } from './sqlite-image';
import { parseVirtualTable, shadowsOf, textColumnsOf } from './sqlite-virtual';
import type { Listed } from './store';

/** This runs on a thread that serves one file, so all of its tables come from one moment. */
let opening: Promise<Database> | undefined;

async function withDatabase<T>(path: string, work: (database: Database) => T): Promise<T> {
  const load = createRequire(import.meta.url)('sql.js') as (options: object) => Promise<SqlJsStatic>;
  // With the old functions, `log` in a view would be the natural logarithm, where SQLite's is to base 10.
  const options = { useOldExtensionFunctions: false };
  try {
    return work(await (opening ??= load(options).then((library) => new library.Database(imageOf(path)))));
  } catch (error) {
    const { code, message } = classify(error);
    if (code !== 'internal') throw new AssayError(code, message);
    throw unreadable(`${basename(path)} could not be read: ${(error as Error).message}.`);
  }
}

const rowsOf = <Row extends SqlValue[]>(database: Database, query: string, ...values: SqlValue[]) =>
  (database.exec(query, values)[0]?.values ?? []) as Row[];

/** SQLite has no type for times, which are kept as text or under any name, so those are left to be detected. */
function typeOf(declared: string): DeclaredType['type'] {
  if (/^(unsigned )?(tiny|small|medium|big ?)?int(eger|\d)?\b/i.test(declared)) return 'integer';
  if (/^(real|float|double|decimal|numeric ?\()/i.test(declared)) return 'number';
  if (/^bool/i.test(declared)) return 'boolean';
  return /char|clob|blob/i.test(declared) ? 'string' : null;
}

/** Of a value as `dumpSqlite` selects it. */
function storageOf(value: SqlValue): Storage {
  if (value instanceof Uint8Array) return value.length > 0 ? 'text' : 'other';
  return value !== null && Number.isFinite(Number(value)) ? 'number' : 'other';
}

/** Virtual tables of a module that sql.js lacks. */
const foreignTables = (database: Database) =>
  rowsOf<[string, string]>(database, `SELECT name, sql FROM sqlite_schema WHERE sql LIKE 'CREATE VIRTUAL TABLE%'`)
    .map(([name, statement]) => parseVirtualTable(name, statement))
    .filter(({ module }) => rowsOf(database, 'SELECT 1 FROM pragma_module_list WHERE name = ?', module).length === 0);

export const listSqlite = (path: string): Promise<Listed[]> =>
  withDatabase(path, (database) => {
    // Those that hold no text of their own are indexes, or show what lies outside the file.
    const hidden = new Set(
      foreignTables(database).flatMap((table) => [...shadowsOf(table), ...(textColumnsOf(table) ? [] : [table.name])]),
    );
    return rowsOf<[string, string]>(
      database,
      `SELECT name, type FROM pragma_table_list WHERE schema = 'main' AND type <> 'shadow' AND name NOT GLOB 'sqlite_*' ORDER BY name`,
    ).flatMap(([name, type]) => (hidden.has(name) ? [] : { name, kind: type === 'view' ? 'view' : 'table' }));
  });

/** The table to select from, and its columns, each with the name that it is `kept` under there. */
function locate(database: Database, name: string) {
  const virtual = foreignTables(database).find((table) => table.name === name);
  const textColumns = virtual && textColumnsOf(virtual);
  if (textColumns)
    return {
      table: identifier(`${name}_content`).text,
      found: textColumns.map((column, index) => ({ column, declared: '', kept: `c${index}` })),
    };
  const stated = rowsOf<[string, string]>(
    database,
    'SELECT name, type FROM pragma_table_xinfo(?) WHERE hidden <> 1',
    name,
  );
  return {
    table: identifier(name).text,
    found: stated.map(([column, declared]) => ({ column, declared, kept: column })),
  };
}

export const dumpSqlite = (path: string, name: string, limit: number | null, target: string): Promise<Dump> =>
  withDatabase(path, (database) => {
    const { table, found } = locate(database, name);
    const columns = found.map(({ column, declared }) => ({ column, declared, type: typeOf(declared) }));
    // Integers leave as text, since a double would round them, and text as bytes, since a NUL would end it.
    const cells = found
      .map(({ kept }) => identifier(kept).text)
      .map(
        (cell) => `CASE typeof(${cell}) WHEN 'integer' THEN CAST(${cell} AS TEXT) WHEN 'text' THEN CAST(${cell} AS BLOB)
        WHEN 'blob' THEN '\\x' || lower(hex(${cell})) ELSE ${cell} END`,
      );
    const decoder = new TextDecoder(rowsOf<[string]>(database, 'PRAGMA encoding')[0]![0], {
      fatal: true,
      ignoreBOM: true,
    });
    const storedTypes = columns.map(noStoredCells);
    const undecodable = columns.map(() => 0);
    const textOf = (value: SqlValue, index: number) => {
      countStored(storedTypes[index]!, storageOf(value));
      if (!(value instanceof Uint8Array)) return String(value ?? '');
      try {
        return decoder.decode(value).replaceAll('"', '""');
      } catch (error) {
        rethrowUnless(error, 'ERR_ENCODING_INVALID_ENCODED_DATA');
        undecodable[index]!++;
        return `\\x${Buffer.from(value).toString('hex')}`;
      }
    };

    // An index that covers the columns would give the rows in its own order.
    const statement = database.prepare(`SELECT ${cells.join()} FROM ${table} NOT INDEXED LIMIT ${limit ?? -1}`);
    const file = openSync(target, 'w', 0o600);
    let [pending, longestRow] = [padding, 0];
    try {
      while (statement.step()) {
        const row = `"${statement.get().map(textOf).join('","')}"${rowEnd}`;
        checkRow((longestRow = Math.max(longestRow, row.length)), name);
        if ((pending += row).length < 2 ** 20) continue;
        writeFileSync(file, pending);
        pending = '';
      }
      writeFileSync(file, pending);
    } finally {
      closeSync(file);
      statement.free();
    }
    const countSourceRows =
      limit === null ? undefined : rowsOf<[number]>(database, `SELECT count(*) FROM ${table}`)[0]![0];
    const notes = undecodable.flatMap((count, index) => {
      const message = `Found ${counted(count, 'cell')} of ${columns[index]!.column} with text that is not valid ${decoder.encoding.toUpperCase()}, shown as \\x and hexadecimal.`;
      return count > 0 ? { kind: 'bad_text', message, count } : [];
    });
    return { columns, longestRow, countSourceRows, storedTypes, notes };
  });
