import { AssayError } from '@shared/errors';
import { limits } from '@shared/limits';
import type { Misfit, RuleSummary, Sample } from '@shared/rules/rule';
import { checkRecordCount, tooMany } from '../records/caps';
import { join, sql, type Sql } from '../sql/sql';
import { cell } from '../sql/table';
import { trimmed } from '../values/missing';
import type { Described } from './column';
import { typeNames } from './logic';
import { markersAmong, recordReading } from './record-markers';
import type { AnyRule } from './rule-book';
import { ScanPlan, type CheckContext, type CheckedTable } from './scan-plan';
import { batchesOf } from './time-limit';

export type Records = Sample['records'];
/** How a dataset's column is read, for the input that stands for it. */
export type KnownReadings = ReadonlyMap<string, Pick<Described, 'reading' | 'question'>>;

export const textOf = (record: Records[number], name: string) => (Object.hasOwn(record, name) && record[name]) || null;

/** Planning takes longer with each column of each batch. */
const mostBatchColumns = 10_000;

/** A table as a query that reads it a little text at a time, so that a time limit can stop it. */
function inBatches(table: Sql, rows: (string | null)[][]): Sql {
  const batches = batchesOf(rows);
  if (batches.length < 2 || batches.length * rows[0]!.length > mostBatchColumns) return table;
  const parts = batches.map(
    ([start, end]) => sql`SELECT rowid, * FROM ${table} WHERE rowid >= ${start} AND rowid < ${end}`,
  );
  return sql`(${join(parts, sql` UNION ALL `)})`;
}

/** A table of sample records, in the session's scope. `part` names them in messages. */
export async function tableOf(
  { session, now }: CheckContext,
  rule: AnyRule,
  part: string,
  names: string[],
  records: Records,
  like: KnownReadings,
): Promise<CheckedTable> {
  const known = new Set(names);
  const columns = [...known];
  if (columns.length > limits.columns) throw tooMany(limits.columns, 'names of columns');
  checkRecordCount(records.length, columns.length);
  for (const [row, record] of records.entries()) {
    const unknown = Object.keys(record).find((name) => !known.has(name));
    if (unknown !== undefined)
      throw new AssayError(
        'invalid_input',
        `${part}.${row}: the rule has no input named ${unknown}. It takes ${columns.join(', ') || 'none'}.`,
      );
  }
  const name = await session.create(
    (columns.length > 0 ? columns : ['']).map((_, index) => sql`${cell(index)} VARCHAR`),
  );
  const rows = records.map((record) => (columns.length > 0 ? columns.map((column) => textOf(record, column)) : [null]));
  await session.append(name, rows);
  const texts = columns.map((name) => (like.has(name) ? [] : records.map((record) => textOf(record, name) ?? '')));
  const markers = await markersAmong(session, now, texts);
  const variables = columns.map((name, index): Described => {
    const { reading = recordReading(rule, markers[index]), question } = like.get(name) ?? {};
    return { name, question, reading: { ...reading, plain: false } };
  });
  return { name: inBatches(name, rows), columns, rowCount: records.length, variables };
}

/** The values that do not fit the types of their inputs. With `strictTypes`, no marker such as `N/A` does. */
export async function misfitsIn(
  context: CheckContext,
  table: CheckedTable,
  part: Misfit['part'],
  inputs: RuleSummary['inputs'],
  strictTypes = false,
): Promise<Misfit[]> {
  const plan = new ScanPlan(context, table);
  const tests = inputs.flatMap(({ name, dataType }) => {
    const column = plan.column(name);
    const { mistyped, value } = column.as(dataType ?? 'STRING');
    if (!dataType || !mistyped) return [];
    const misfits = strictTypes ? sql`${value} IS NULL AND ${trimmed(column.text)} <> ''` : mistyped;
    return [{ name, dataType, text: sql`CASE WHEN ${misfits} THEN ${column.text} END` }];
  });
  if (tests.length === 0) return [];
  const rows = await context.session.tuples<(string | null)[]>(plan.select(tests.map(({ text }) => text)));
  return rows.flatMap((texts, row) =>
    tests.flatMap(({ name, dataType }, place) => {
      const text = texts[place];
      const hint = dataType.startsWith('DATE')
        ? ', or its day and month could be either way round. Write it as 2024-12-31'
        : '';
      return text
        ? [{ part, row, name, message: `"${text.slice(0, 100)}" is not ${typeNames[dataType]}${hint}.` }]
        : [];
    }),
  );
}
