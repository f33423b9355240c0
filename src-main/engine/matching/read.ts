import type { Variable } from '@shared/columns/profile';
import type { ProfiledTable } from '../rows/filters';
import { sql, type Sql } from '../sql/sql';
import { cell } from '../sql/table';
import type { Tools } from '../statistics/correlate';
import { inParallel } from '../in-parallel';
import { isMissing } from '../values/missing';
import { valueOf } from '../values/value';
import { sharedIntegers } from '../workers/shared';
import type { Records } from './records';

const longest = 200;
const valuesPerPage = 20_000;

/** What is compared of a cell. Numbers and dates are written one way, and text keeps only its letters and digits. */
function comparable(text: Sql, { type, reading }: Variable): Sql {
  const bare = (of: Sql) => sql`regexp_replace(lower(strip_accents(${of})), '[^\\pL\\pN]+', '', 'g')`;
  const value = sql`${valueOf(text, reading)}::VARCHAR`;
  const isNumber = type === 'integer' || type === 'number';
  const written = isNumber
    ? sql`coalesce(${value}, ${bare(text)})`
    : bare(type === 'string' ? text : sql`coalesce(${value}, ${text})`);
  return sql`CASE WHEN NOT ${isMissing(text, reading)} THEN nullif(${written}, '') END`;
}

export async function readRecords(
  { session, run, stage }: Tools,
  table: ProfiledTable,
  columns: number[],
): Promise<Records> {
  const codes = sharedIntegers(table.rowCount * columns.length);
  const read = async ([field, column]: [number, number]) => {
    await using scope = session.scope();
    const { name } = await scope.store(sql`
      SELECT raw, text, dense_rank() OVER (ORDER BY text) - 1 AS code
      FROM (SELECT raw, ${comparable(sql`raw`, table.variables[column]!)} AS text
            FROM (SELECT DISTINCT ${cell(column)} AS raw FROM ${table.name}))
      WHERE text IS NOT NULL`);
    const [rows, values] = await scope.doubles(sql`
      SELECT t.rowid::DOUBLE, coalesce(code, -1)::DOUBLE FROM ${table.name} t LEFT JOIN ${name} ON ${cell(column)} = raw`);
    const pages = await scope.tuples<[string]>(sql`
      SELECT string_agg(text, chr(10) ORDER BY code) FROM (SELECT DISTINCT code, left(text, ${longest}) AS text FROM ${name})
      GROUP BY code // ${valuesPerPage} ORDER BY min(code)`);
    return await run('encodeField', codes, field, rows!, values!, pages.flat());
  };
  const fields = await inParallel([...columns.entries()], 2, read, stage('Reading', 0.4));
  return { count: table.rowCount, fields, codes };
}
