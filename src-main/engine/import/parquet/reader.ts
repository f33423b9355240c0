import { stat } from 'node:fs/promises';
import { AssayError } from '@shared/errors';
import type { StoredTypes } from '@shared/import/import';
import { shorten } from '@shared/wording';
import { isExpected } from '@shared/log';
import { copy } from '../../copy';
import type { Session } from '../../sql/session';
import { textColumnsKey } from '../../sql/snapshot';
import { identifier, readablePath, sql } from '../../sql/sql';
import { cell } from '../../sql/table';
import { checkStoredCells } from '../cell-limit';
import { nameColumns } from '../column-names';
import type { Loaded, Source } from '../format';
import { checkWidth, emptyFile, unreadable } from '../refusals';
import { readBytes } from '../text';
import { arrowFields, type ArrowField } from './arrow-schema';
import { valueText } from './value-text';

/** DuckDB reads a decimal of more digits as a double. */
const mostDigits = 38;

/** The columns as the file states them. DuckDB renames those that are blank or differ only in case. */
async function statedColumns(session: Session, path: string): Promise<{ name: string; isRounded: boolean }[]> {
  const [, ...nodes] = await session.tuples<[string, number, number]>(
    sql`SELECT name, coalesce(num_children, 0), coalesce("precision", 0) FROM parquet_schema(${readablePath(path)})`,
  );
  const columns: { name: string; isRounded: boolean }[] = [];
  let nested = 0;
  for (const [name, children, digits] of nodes) {
    if (nested === 0) columns.push({ name, isRounded: false });
    nested += nested === 0 ? children : children - 1;
    columns.at(-1)!.isRounded ||= digits > mostDigits;
  }
  return columns;
}

/** `textColumns` is set only for a file that Assay wrote. */
async function readMetadata(
  { session, notes }: Source,
  path: string,
): Promise<{ textColumns?: Set<string>; arrow: ArrowField[] }> {
  const metadata = new Map(
    await session.tuples<[string, string]>(
      sql`SELECT key::VARCHAR, value::VARCHAR FROM parquet_kv_metadata(${readablePath(path)})`,
    ),
  );
  const [listed, schema] = [metadata.get(textColumnsKey), metadata.get('ARROW:schema')];
  const textColumns = listed === undefined ? undefined : new Set(listed.split(','));
  try {
    return { textColumns, arrow: schema ? arrowFields(schema) : [] };
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    notes.add('arrow_schema', 'The Arrow schema in the file is damaged, so any durations are bare numbers.');
    return { textColumns, arrow: [] };
  }
}

const storedAs = (type: string, count: number): StoredTypes => ({
  numbers: /^(U?(TINY|SMALL|BIG|HUGE)INT|U?INTEGER|FLOAT|DOUBLE|DECIMAL\([\d,]+\))$/.test(type) ? count : 0,
  texts: type === 'VARCHAR' || type === 'BLOB' ? count : 0,
});

async function load(source: Source, path: string): Promise<Loaded> {
  const { session, fileName, notes, progress, rowLimit } = source;
  const file = sql`read_parquet(${readablePath(path)}, hive_partitioning = false, int96_as = 'struct')`;
  const fields = await session.tuples<[name: string, type: string]>(sql`DESCRIBE FROM ${file}`);
  checkWidth(fields.length, fileName);
  const stated = await statedColumns(session, path);
  const { textColumns, arrow } = await readMetadata(source, path);
  const columns = nameColumns(stated.map(({ name }) => name));
  const rounded = columns.filter((_, index) => stated[index]!.isRounded);
  if (rounded.length > 0)
    notes.add(
      'rounded',
      `Decimals of more than ${mostDigits} digits were rounded to about 15, in: ${rounded.join(', ')}.`,
      rounded.length,
    );
  const texts = fields.map(([name, type], index) => {
    const text =
      type === 'DOUBLE' && stated[index]!.isRounded
        ? sql`printf('%.15g', ${identifier(name)})`
        : valueText(identifier(name), type, arrow[index]);
    return sql`nullif(${text}, '') AS ${cell(index)}`;
  });
  const stored = await session.store(
    sql`SELECT ${texts} FROM ${file} ${rowLimit ? sql`LIMIT ${rowLimit}` : sql``}`,
    progress,
  );
  const table = { ...stored, columns };
  await checkStoredCells(session, table, fileName);
  const storedTypes = fields.map(([, type], index) => {
    const saysNothing = textColumns ? !textColumns.has(String(index)) : arrow[index]?.perSecond;
    return storedAs(type, saysNothing ? 0 : table.rowCount);
  });
  return { table, storedTypes, settings: { format: 'parquet' }, lines: null };
}

/** DuckDB's errors do not tell damage from a feature that it lacks, so a file that is whole gets DuckDB's reason. */
async function refusal({ path, fileName }: Source, error: Error): Promise<AssayError> {
  const ending = await readBytes(path, (await stat(path)).size - 4, 4);
  if (ending.toString('latin1') !== 'PAR1' || /TProtocol|footer/i.test(error.message))
    return unreadable(`${fileName} is a damaged or incomplete Parquet file.`, error);
  if (error.message.includes('non-root column')) return emptyFile(fileName);
  // The path is that of Assay's own copy, and the text after it may quote a cell.
  const reason = error.message.includes('not valid UTF8')
    ? 'a column of text has bytes that are not UTF-8'
    : error.message.replace(/^[\w ]*Error: |\n.*/gs, '').replace(/(["'])[^"']*[/\\][^"']*\1/g, () => fileName);
  return unreadable(
    `${fileName} is a Parquet file that Assay cannot read: ${shorten(reason, 300).replace(/\.$/, '')}. Unless it is damaged, write it again with default options, or as CSV.`,
    error,
  );
}

export async function read(source: Source): Promise<Loaded> {
  await using scope = source.session.scope();
  // A preview's file may lie outside DuckDB's folder.
  const path = source.rowLimit ? scope.file() : source.path;
  try {
    if (source.rowLimit) await copy(source.path, path, scope.signal);
    return await load(source, path);
  } catch (error) {
    const isOfTheFile = isExpected(error, /^(Invalid|IO|Not implemented|Conversion)|TProtocol/);
    throw isOfTheFile && !isExpected(error, AssayError, /No space/) ? await refusal(source, error as Error) : error;
  }
}
