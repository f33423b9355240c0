import { indexIn } from '@shared/columns/names';
import { AssayError } from '@shared/errors';
import { editsOf } from '@shared/steps/step';
import { listedTexts } from '../rows/filters';
import { allOf, join, sql, type Sql } from '../sql/sql';
import { cell, readingOnly } from '../sql/table';
import { withCells, type Kind, type StepInput, type StepOutput } from './kind';

/** A join loses the order of the rows, and sorting them back costs more than this many comparisons do. */
const mostWithoutJoin = 8;

/** Whether a row's cells in some columns are the first of these `texts`, or else of the query's. */
export const hasTexts = (indexes: number[], texts?: string[]): Sql =>
  allOf(
    indexes.map((index, place) => sql`coalesce(${cell(index)}, '') = ${texts?.[place] ?? sql`texts[${place + 1}]`}`),
  );

/** Each list has a text for each of the columns, and then what the first column's cell becomes in such a row. */
function replaceCells(input: StepInput, indexes: number[], lists: string[][]): Promise<StepOutput> {
  const [target] = indexes as [number];
  const read = readingOnly(input.table, indexes).name;
  const replaced = (to: Sql, from: Sql) =>
    withCells(input, [[input.table.columns[target]!, sql`nullif(coalesce(${to}, ${cell(target)}), '')`]], from);
  if (lists.length === 0 || lists.length > mostWithoutJoin) {
    const from = sql`${read} AS source LEFT JOIN (${listedTexts(lists)}) ON ${hasTexts(indexes)} ORDER BY source.rowid`;
    return replaced(sql`texts[${indexes.length + 1}]`, from);
  }
  const cases = lists.map((texts) => sql`WHEN ${hasTexts(indexes, texts)} THEN ${texts.at(-1)!}`);
  return replaced(sql`CASE ${join(cases)} END`, read);
}

export const replace: Kind<'replace'> = ({ column, values }, input) =>
  replaceCells(input, [indexIn(input.table, column)], Object.entries(values));

export const edit: Kind<'edit'> = async (step, input) => {
  const edits = editsOf(step);
  const key = Object.keys(edits[0]!.where);
  const indexes = [step.column, ...key].map((name) => indexIn(input.table, name));
  const lists = edits.map(({ where, from, to }) => [from, ...key.map((name) => where[name]!), to]);
  if (new Set(lists.map((list) => JSON.stringify(list.slice(0, -1)))).size < lists.length)
    throw new AssayError('invalid_input', 'Two of its edits are for the same cells.');
  const { countUnmatched } = await input.session.one<{ countUnmatched: number }>(sql`
    SELECT count(*) AS countUnmatched
    FROM (${listedTexts(lists)}) ANTI JOIN ${readingOnly(input.table, indexes).name} ON ${hasTexts(indexes)}`);
  return { ...(await replaceCells(input, indexes, lists)), countUnmatched };
};
