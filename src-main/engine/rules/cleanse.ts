import type { CheckResult } from '@shared/checks/analysis';
import type { CheckSpec } from '@shared/checks/check';
import { AssayError } from '@shared/errors';
import type { ColumnSettings, Profile, Variable } from '@shared/columns/profile';
import { remeasure } from '../profile/profile';
import type { Progress } from '../sql/session';
import { sql, type Sql } from '../sql/sql';
import { cell, cellsOf, type Table } from '../sql/table';
import { analyse, oneOff } from './analyse';
import { fieldOf, withResults } from './row-results';
import { type AnyRule } from './rule-book';
import type { CheckContext } from './scan-plan';

export interface Cleansing {
  /** A new table, which the caller drops; null if no cell changed. */
  table: Table | null;
  countChangedCells: number;
  columnSettings: Map<string, ColumnSettings>;
}

const cleanses = (rule?: AnyRule) => rule !== undefined && (rule.outputs ?? []).length > 0;

/** Whether a cleanser would give decimal points to only some rows of a column that is read with decimal commas. */
const mixesMarks = ({ outcomes }: CheckResult, { reading }: Variable) =>
  reading.decimalMark === ',' && outcomes.some(({ kind, count }) => kind === 'filtered' && count > 0);

/** Checks that can run side by side, since none may look at a column that an earlier one changes. */
function roundsOf(specs: CheckSpec[]): CheckSpec[][] {
  const rounds: CheckSpec[][] = [];
  const fold = (name: string) => name.trim().toLowerCase();
  for (const spec of specs) {
    const changed = (rounds.at(-1) ?? []).flatMap(({ columns }) => columns.map(fold));
    const apart =
      rounds.length === 0 || spec.filter || spec.join || spec.columns.some((name) => changed.includes(fold(name)));
    if (apart) rounds.push([spec]);
    else rounds.at(-1)!.push(spec);
  }
  return rounds;
}

/** Replaces cells with their cleansed forms. Checks apply in order, each to what those before it left. */
export async function cleanse(
  context: CheckContext,
  source: Table,
  sourceProfile: Profile,
  settings: [string, ColumnSettings][],
  specs: CheckSpec[],
  progress: Progress,
): Promise<Cleansing> {
  const { session, book } = context;
  const rounds = roundsOf(specs.filter((spec) => cleanses(book.get(spec))));
  const columnSettings = new Map(settings);
  const changed = new Set<number>();
  let [table, profile] = [source, sourceProfile];
  const discard = (made: Table) => (made === source ? Promise.resolve() : session.drop(made.name));
  try {
    for (const [done, round] of rounds.entries()) {
      const results = await analyse(
        context,
        { ...table, profile, variables: profile.variables },
        round.map(oneOff),
        (share) => progress((done + share) / rounds.length),
      );
      const cells: Sql[] = cellsOf(table);
      const replaced: number[] = [];
      try {
        for (const [index, check] of results.checks.entries()) {
          if (check.status === 'error' || check.countErrors)
            throw new AssayError('invalid_input', `${check.title}: ${check.message} Nothing was changed.`);
          for (const { name, replaces, settles } of check.countCleansed ? results.outputs[index]! : []) {
            if (replaces === null) continue;
            if (settles && mixesMarks(check, profile.variables[replaces]!))
              throw new AssayError(
                'invalid_input',
                `${check.title}: its filter would leave decimal commas beside decimal points. Remove the filter. Nothing was changed.`,
              );
            cells[replaces] = sql`${fieldOf(results, index, name)} AS ${cell(replaces)}`;
            replaced.push(replaces);
            changed.add(replaces);
            const column = table.columns[replaces]!;
            if (settles) columnSettings.set(column, { ...columnSettings.get(column), ...settles });
          }
        }
        if (replaced.length === 0) continue;
        const before = table;
        table = { ...table, ...(await session.store(sql`SELECT ${cells} FROM ${withResults(table, results)}`)) };
        await discard(before);
      } finally {
        if (results.rows) await session.drop(results.rows);
      }
      if (done < rounds.length - 1)
        profile = await remeasure(session, table, profile, replaced, (name) => columnSettings.get(name) ?? {});
    }
    const differences = [...changed].map(
      (index) => sql`count(*) FILTER (before.${cell(index)} IS DISTINCT FROM after.${cell(index)})`,
    );
    const [counts = []] =
      changed.size > 0
        ? await session.tuples<number[]>(
            sql`SELECT ${differences} FROM ${source.name} AS before POSITIONAL JOIN ${table.name} AS after`,
          )
        : [];
    const countChangedCells = counts.reduce((sum, count) => sum + count, 0);
    if (countChangedCells > 0) return { table, countChangedCells, columnSettings };
    await discard(table);
    return { table: null, countChangedCells, columnSettings };
  } catch (error) {
    await discard(table);
    throw error;
  }
}
