import { indexIn } from '@shared/columns/names';
import { checkSpec } from '@shared/checks/check';
import { AssayError } from '@shared/errors';
import { analyse, oneOff } from '../rules/analyse';
import { fieldOf, withResults } from '../rules/row-results';
import { RuleBook } from '../rules/rule-book';
import { sql, type Sql } from '../sql/sql';
import { cell, readingOnly } from '../sql/table';
import { withCells, type Kind, type StepInput, type StepOutput } from './kind';

/** The name for an output that is a new column. It overwrites no column, and has none if its cells are already there. */
async function freeName({ session, table }: StepInput, wanted: string, text: Sql, from: Sql): Promise<string | null> {
  for (let copy = 1; ; copy++) {
    const name = copy === 1 ? wanted : `${wanted}_${copy}`;
    const taken = table.columns.findIndex((column) => column.toLowerCase() === name.toLowerCase());
    if (taken < 0) return name;
    const differing = sql`SELECT 1 FROM ${from} WHERE ${text} IS DISTINCT FROM ${cell(taken)} LIMIT 1`;
    if ((await session.tuples(differing)).length === 0) return null;
  }
}

/** Puts a rule's outputs in place of the cells that they replace, and adds the others as columns. */
export const cleanse: Kind<'cleanse'> = async ({ step, enabled, ...bound }, input) => {
  const { session, table, profile, now, rules, datasets } = input;
  const [spec, book] = [checkSpec.parse(bound), new RuleBook(rules)];
  if (!book.isCleanser(book.boundBy(spec)))
    throw new AssayError('invalid_input', `${spec.rule} gives no cleansed values.`);
  const read = readingOnly(
    table,
    spec.columns.map((name) => indexIn(table, name)),
  );
  const results = await analyse({ session, now, datasets, book }, { ...table, profile }, [oneOff(spec)]);
  const { status, countErrors, countCleansed, message, outcomes } = results.checks[0]!;
  if (status === 'error' || countErrors) throw new AssayError('invalid_input', message);

  const cells: [string, Sql][] = [];
  const settled: StepOutput['settles'] = [];
  for (const { name, replaces, settles } of results.outputs[0]!) {
    const text = fieldOf(results, 0, name);
    if (replaces === null) {
      const added = await freeName(input, name, text, withResults(table, results));
      if (added) cells.push([added, text]);
    } else if (countCleansed) {
      const { name: column, reading } = table.variables[replaces]!;
      const isPartial = outcomes.some(({ kind, count }) => kind === 'filtered' && count > 0);
      if (settles && isPartial && reading.decimalMark === ',')
        throw new AssayError(
          'invalid_input',
          'Its filter would leave decimal commas beside decimal points. Remove the filter.',
        );
      cells.push([column, text]);
      if (settles) settled.push([column, settles]);
    }
  }
  const countInvalid = outcomes.reduce((sum, { category, count }) => sum + (category === 'INVALID' ? count : 0), 0);
  return { ...(await withCells(input, cells, withResults(read, results))), countInvalid, settles: settled };
};
