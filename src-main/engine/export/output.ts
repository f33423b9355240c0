import { AssayError } from '@shared/errors';
import { formatCount } from '@shared/wording';
import type { Session } from '../sql/session';
import { anyOf, sql, type Sql } from '../sql/sql';
import { cell } from '../sql/table';

export interface OutputColumn {
  name: string;
  /** NULL where it is empty. */
  text: Sql;
  /** It holds only numbers, ISO dates or simple tags, so no cell is a formula or has anything to quote or escape. */
  plain?: boolean;
  /** The profile reads it as text, even if its cells look like numbers. */
  isString?: boolean;
}

/** Rows of text to be written, in any format. */
export interface Output {
  columns: OutputColumn[];
  from: Sql;
  /** Some of the rows of `from`, counted from 0. Left out where they cannot be found without reading the rest. */
  slice?: (start: number, end: number) => Sql;
  /** Left out where `from` is in order already. */
  order?: Sql;
  /** The number of the dataset's row that a line is about. */
  row: Sql;
  rowCount: number;
}

/** A file that is made as its `bytes` are read, which must happen while the tables behind it are still there. */
export interface Export {
  bytes: AsyncIterable<Buffer>;
  countRows: number;
  countGuarded: number;
}

/** An output's rows, to select from: `source_row`, and its cells as `c0`, `c1` and so on. */
export function rowsOf({ columns, from, order, row }: Output): Sql {
  const cells = columns.map(({ text }, index) => sql`${text} AS ${cell(index)}`);
  return sql`(SELECT ${row} AS source_row, ${cells} FROM ${from} ${order ? sql`ORDER BY ${order}` : sql``})`;
}

/** Each expression of a query holds a batch of rows of its own. */
const columnsAtOnce = 500;

/** An output in parts side by side, for a query that spells out an expression for each column. */
export const inColumnGroups = (output: Output): Output[] =>
  Array.from({ length: Math.ceil(output.columns.length / columnsAtOnce) }, (_, index) => ({
    ...output,
    columns: output.columns.slice(index * columnsAtOnce, (index + 1) * columnsAtOnce),
  }));

const widestSpelledOut = 50;

/**
 * The cells of `rowsOf` through an expression, as texts to be joined by `separator`. An expression for each column runs
 * fastest, but takes milliseconds to plan, so a wide table gets one that goes through a list.
 */
export function mapCells(
  { columns }: Output,
  expression: (text: Sql, plain?: boolean) => Sql,
  separator: string,
): Sql[] {
  if (columns.length <= widestSpelledOut) return columns.map(({ plain }, index) => expression(cell(index), plain));
  const cells = columns.map((_, index) => cell(index));
  const mapped = sql`list_transform([${cells}], lambda item: coalesce(${expression(sql`item`)}, ''))`;
  return [sql`array_to_string(${mapped}, ${separator})`];
}

/** Puts the names of the columns through an expression for cells, so that the header is written as the rows are. */
export async function mapNames<Value>(
  session: Session,
  { columns }: Output,
  expression: (text: Sql) => Sql,
): Promise<Value[]> {
  const names = sql`SELECT unnest([${columns.map(({ name }) => name)}]) AS name`;
  return (await session.tuples<[Value]>(sql`SELECT ${expression(sql`name`)} FROM (${names})`)).map(([value]) => value);
}

/** Refuses the first name or cell that a format cannot hold. `fault` finishes the sentence. */
export async function refuseUnfit(
  session: Session,
  output: Output,
  isUnfit: (text: Sql) => Sql,
  fault: (text: string) => string,
): Promise<void> {
  const refusal = (place: string, text: string) => new AssayError('invalid_input', `${place} ${fault(text)}`);
  const header = (await mapNames<boolean>(session, output, isUnfit)).indexOf(true);
  if (header >= 0) throw refusal(`The name of column ${header + 1}`, output.columns[header]!.name);

  for (const part of inColumnGroups(output)) {
    const cells = part.columns.map((_, index) => cell(index));
    const [found] = await session.tuples<[number, ...(string | null)[]]>(sql`
      SELECT source_row, ${cells.map((text) => sql`CASE WHEN ${isUnfit(text)} THEN ${text} END`)}
      FROM ${rowsOf(part)} WHERE ${anyOf(cells.map(isUnfit))} LIMIT 1`);
    if (!found) continue;
    const [row, ...texts] = found;
    const index = texts.findIndex((text) => text !== null);
    throw refusal(`Row ${formatCount(row)}, column "${part.columns[index]!.name}",`, texts[index]!);
  }
}
