import type { ColumnSettings, Profile } from '@shared/columns/profile';
import type { RuleDefinition } from '@shared/rules/rule';
import type { Step, StepEffect, StepOf } from '@shared/steps/step';
import type { ProfiledTable } from '../rows/filters';
import type { Session } from '../sql/session';
import { join, sql, type Sql } from '../sql/sql';
import { assemble, cell, cellsOf, readingOnly, sourcesOf, type Table } from '../sql/table';

/** All that a step may depend on. The same input gives the same cells. */
export interface StepInput {
  /** Its scope gets the tables that the step stores. */
  session: Session;
  table: ProfiledTable;
  profile: Profile;
  now: string;
  /** The written rule that the step names, if any. */
  rules: RuleDefinition[];
  /** The other datasets that it names, by their names in small letters. */
  datasets: ReadonlyMap<string, ProfiledTable>;
}

export interface StepOutput extends Partial<Omit<StepEffect, 'countRemovedRows'>> {
  /** A column that keeps its source keeps its measures too, whatever its name and place. */
  table: Table;
  /** How columns must be read from here on, by name. A setting that is `undefined` is detected again. */
  settles?: [string, ColumnSettings][];
}

/** Runs a step, or throws an `AssayError` that says why it does not fit the table. */
export type Kind<Name extends Step['step']> = (step: StepOf<Name>, input: StepInput) => Promise<StepOutput>;

/** How many cells differ between two tables of the same rows, for each of some columns of the later one. */
export async function countChanges(session: Session, before: Table, after: Table, names: string[]): Promise<number[]> {
  if (names.length === 0) return [];
  const [old, fresh] = [before, after].map(({ columns }) => names.map((name) => columns.indexOf(name)));
  const counts = names.map((_, place) => {
    const was = old![place]! < 0 ? null : sql`old.${cell(old![place]!)}`;
    return sql`count(*) FILTER (fresh.${cell(fresh![place]!)} IS DISTINCT FROM ${was})`;
  });
  const known = old!.filter((index) => index >= 0);
  const from = [
    sql`${readingOnly(after, fresh!).name} AS fresh`,
    ...(known.length > 0 ? [sql`POSITIONAL JOIN ${readingOnly(before, known).name} AS old`] : []),
  ];
  return (await session.tuples<number[]>(sql`SELECT ${counts} FROM ${join(from)}`))[0]!;
}

/** Gives some columns new cells, and stores only those. `from` has the table's rows, in order. A new name adds a column. */
export async function withCells(
  { session, table }: StepInput,
  cells: [name: string, text: Sql][],
  from: Sql,
): Promise<StepOutput> {
  if (cells.length === 0) return { table };
  const stored = await session.store(
    sql`SELECT ${cells.map(([, text], place) => sql`${text} AS ${cell(place)}`)} FROM ${from}`,
  );
  const names = cells.map(([name]) => name);
  const counts = await countChanges(session, table, { ...stored, columns: names }, names);
  const [columns, sources] = [[...table.columns], [...sourcesOf(table)]];
  // The columns that hold the extra cells of long lines are known by being the last.
  const countOverflow = table.variables.filter(({ overflow }) => overflow).length;
  const changed = names.filter((name, place) => counts[place]! > 0 || !columns.includes(name));
  for (const name of changed) {
    const source = { table: stored.name, column: cell(names.indexOf(name)) };
    if (columns.includes(name)) sources[columns.indexOf(name)] = source;
    else {
      sources.splice(columns.length - countOverflow, 0, source);
      columns.splice(columns.length - countOverflow, 0, name);
    }
  }
  return {
    table: changed.length > 0 ? assemble(columns, sources, table.rowCount) : table,
    columns: changed,
    countChangedCells: counts.reduce((sum, count) => sum + count, 0),
  };
}

/** The table less the rows whose `rowid`s a query gives. */
export async function withoutRows({ session, table }: StepInput, rowids: Sql): Promise<Table> {
  const removed = await session.store(rowids);
  if (removed.rowCount === 0) return table;
  const kept = sql`SELECT ${cellsOf(table)} FROM ${table.name} WHERE rowid NOT IN (FROM ${removed.name}) ORDER BY rowid`;
  return { ...(await session.store(kept)), columns: table.columns };
}
