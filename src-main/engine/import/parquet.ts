import { constants, copyFile } from 'node:fs/promises';
import { AssayError } from '@shared/errors';
import { limits } from '@shared/limits';
import { identifier, readablePath, sql } from '../sql/sql';
import { cell, cellsOf } from '../sql/table';
import { nameColumns } from './column-names';
import type { Format, Loaded, Source } from './format';
import { cellTooLarge, checkWidth, unreadable } from './refusals';

async function load({ session, fileName, progress, rowLimit }: Source, path: string): Promise<Loaded> {
  const file = sql`read_parquet(${readablePath(path)}, hive_partitioning = false)`;
  const fields = await session.rows<{ column_name: string; column_type: string }>(sql`DESCRIBE FROM ${file}`);
  checkWidth(fields.length, fileName);
  const texts = fields.map(({ column_name, column_type }, index) => {
    const value = identifier(column_name);
    const nested = /^(STRUCT|MAP|UNION)|\]$/.test(column_type);
    return sql`nullif(${nested ? sql`to_json(${value})` : value}::VARCHAR, '') AS ${cell(index)}`;
  });
  const stored = await session.store(
    sql`SELECT ${texts} FROM ${file} ${rowLimit ? sql`LIMIT ${rowLimit}` : sql``}`,
    progress,
  );
  const table = { ...stored, columns: nameColumns(fields.map((field) => field.column_name)) };
  try {
    const [longest = []] = await session.tuples<number[]>(
      sql`SELECT ${cellsOf(table).map((text) => sql`max(strlen(${text}))`)} FROM ${table.name}`,
    );
    if (longest.some((bytes) => bytes > limits.cellBytes)) throw cellTooLarge(fileName);
  } catch (error) {
    await session.drop(table.name);
    throw error;
  }
  return { table, settings: { format: 'parquet' }, lines: null };
}

export const parquet: Format = {
  recognises: (start) => start.toString('latin1', 0, 4) === 'PAR1' && start.includes(0),
  async load(source) {
    try {
      if (!source.rowLimit) return await load(source, source.path);
      return await source.session.withFile(async (copy) => {
        await copyFile(source.path, copy, constants.COPYFILE_FICLONE);
        return load(source, copy);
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
