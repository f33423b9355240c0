import type { StoredTypes } from '@shared/import';
import { AssayError } from '@shared/errors';
import { limits } from '@shared/limits';
import { copy } from '../copy';
import type { Session } from '../sql/session';
import { identifier, readablePath, sql } from '../sql/sql';
import { cell, cellsOf } from '../sql/table';
import { nameColumns } from './column-names';
import type { Format, Loaded, Source } from './format';
import { cellTooLarge, checkWidth, unreadable } from './refusals';

/** The columns as the file states them. DuckDB renames those that are blank or differ only in case. */
async function statedColumns(session: Session, path: string): Promise<{ name: string; digits: number }[]> {
  const [, ...nodes] = await session.tuples<[string, number, number]>(
    sql`SELECT name, coalesce(num_children, 0), coalesce("precision", 0) FROM parquet_schema(${readablePath(path)})`,
  );
  let nested = 0;
  return nodes.flatMap(([name, children, digits]) => {
    const top = nested === 0;
    nested += top ? children : children - 1;
    return top ? [{ name, digits }] : [];
  });
}

/** Assay writes every column as text, so the types in its own files say nothing. */
async function isTyped(session: Session, path: string): Promise<boolean> {
  const marks = await session.tuples(
    sql`SELECT 1 FROM parquet_kv_metadata(${readablePath(path)}) WHERE key = encode('assay.untyped')`,
  );
  return marks.length === 0;
}

const storedAs = (type: string, count: number): StoredTypes => ({
  numbers: /^(U?(TINY|SMALL|BIG|HUGE)INT|U?INTEGER|FLOAT|DOUBLE|DECIMAL\([\d,]+\))$/.test(type) ? count : 0,
  texts: type === 'VARCHAR' ? count : 0,
});

async function load({ session, fileName, notes, progress, rowLimit }: Source, path: string): Promise<Loaded> {
  const file = sql`read_parquet(${readablePath(path)}, hive_partitioning = false)`;
  const fields = await session.rows<{ column_name: string; column_type: string }>(sql`DESCRIBE FROM ${file}`);
  checkWidth(fields.length, fileName);
  const stated = await statedColumns(session, path);
  const columns = nameColumns(stated.map(({ name }) => name));
  const rounded = columns.filter((_, index) => stated[index]!.digits > 38);
  if (rounded.length > 0)
    notes.add(
      'rounded',
      `Decimals of more than 38 digits were rounded to about 16, in: ${rounded.join(', ')}.`,
      rounded.length,
    );
  const texts = fields.map(({ column_name, column_type }, index) => {
    const value = identifier(column_name);
    const nested = /^(STRUCT|MAP|UNION)|\]$/.test(column_type);
    return sql`nullif(${nested ? sql`to_json(${value})` : value}::VARCHAR, '') AS ${cell(index)}`;
  });
  const typed = await isTyped(session, path);
  const stored = await session.store(
    sql`SELECT ${texts} FROM ${file} ${rowLimit ? sql`LIMIT ${rowLimit}` : sql``}`,
    progress,
  );
  const table = { ...stored, columns };
  try {
    const [longest = []] = await session.tuples<number[]>(
      sql`SELECT ${cellsOf(table).map((text) => sql`max(strlen(${text}))`)} FROM ${table.name}`,
    );
    if (longest.some((bytes) => bytes > limits.cellBytes)) throw cellTooLarge(fileName);
  } catch (error) {
    await session.drop(table.name);
    throw error;
  }
  const storedTypes = typed ? fields.map(({ column_type }) => storedAs(column_type, table.rowCount)) : undefined;
  return { table, storedTypes, settings: { format: 'parquet' }, lines: null };
}

export const parquet: Format = {
  recognises: (start) => start.toString('latin1', 0, 4) === 'PAR1' && start.includes(0),
  async load(source) {
    try {
      if (!source.rowLimit) return await load(source, source.path);
      return await source.session.withFile(async (path) => {
        await copy(source.path, path, source.session.signal);
        return load(source, path);
      });
    } catch (error) {
      if (
        error instanceof AssayError ||
        !/^(Invalid|IO|Not implemented|Conversion)|TProtocol/.test((error as Error).message) ||
        /No space/.test(String(error))
      )
        throw error;
      throw unreadable(`${source.fileName} is a damaged or incomplete Parquet file.`, error);
    }
  },
};
