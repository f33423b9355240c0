import { AssayError } from '@shared/errors';
import type { Reading } from '@shared/profile';
import type { Misfit, RuleSummary, Sample } from '@shared/rule';
import type { Session } from '../sql/session';
import { sql, type Sql } from '../sql/sql';
import { cell } from '../sql/table';
import { unmistakable } from '../values/missing';
import type { Setting } from './analyse';
import type { Described } from './column';
import { typeNames } from './logic';
import { Scope, type CheckedTable } from './scope';

export type Records = Sample['records'];
/** How a dataset's column is read, for the input that stands for it. */
export type Likeness = ReadonlyMap<string, Pick<Described, 'reading' | 'question'>>;

/** How a value is read that belongs to no column. */
export const asTyped: Reading = { type: 'string', plain: false, markers: unmistakable };

export const textOf = (record: Records[number], name: string) => (Object.hasOwn(record, name) && record[name]) || null;

/** A table of sample records, which is added to `scratch`. `part` names them in messages. */
export async function tableOf(
  session: Session,
  part: string,
  names: string[],
  records: Records,
  like: Likeness,
  scratch: Sql[],
): Promise<CheckedTable> {
  const columns = [...new Set(names)];
  for (const [row, record] of records.entries()) {
    const unknown = Object.keys(record).find((name) => !columns.includes(name));
    if (unknown !== undefined)
      throw new AssayError(
        'invalid_input',
        `${part}.${row}: the rule has no input named ${unknown}. It takes ${columns.join(', ') || 'none'}.`,
      );
  }
  const name = await session.create(
    (columns.length > 0 ? columns : ['']).map((_, index) => sql`${cell(index)} VARCHAR`),
  );
  scratch.push(name);
  await session.append(
    name,
    records.map((record) => (columns.length > 0 ? columns.map((column) => textOf(record, column)) : [null])),
  );
  const variables = columns.map((name): Described => {
    const { reading = asTyped, question } = like.get(name) ?? {};
    return { name, question, reading: { ...reading, plain: false } };
  });
  return { name, columns, rowCount: records.length, variables };
}

/** The values that do not fit the types of their inputs. */
export async function misfitsIn(
  setting: Setting,
  table: CheckedTable,
  part: Misfit['part'],
  inputs: RuleSummary['inputs'],
): Promise<Misfit[]> {
  const scope = new Scope({ ...setting, scratch: [] }, table);
  const tests = inputs.flatMap(({ name, dataType }) => {
    const column = scope.column(name);
    const { mistyped } = column.as(dataType ?? 'STRING');
    return dataType && mistyped ? [{ name, dataType, text: sql`CASE WHEN ${mistyped} THEN ${column.text} END` }] : [];
  });
  if (tests.length === 0) return [];
  const rows = await setting.session.tuples<(string | null)[]>(scope.select(tests.map(({ text }) => text)));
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
