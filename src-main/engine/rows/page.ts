import type { CellFault, PageRow, RowQuery } from '@shared/rows/rows';
import { failingChecks, isFailure, outcomeOf, withResults } from '../rules/row-results';
import type { Session } from '../sql/session';
import { allOf, sql, type Sql } from '../sql/sql';
import { cell, rowNumber, rowsWhere } from '../sql/table';
import { exactOf } from '../values/exact';
import { isMissing } from '../values/missing';
import { isMismatched, isText, valueOf } from '../values/value';
import { conditionOf, readsResults, variableAt, type ProfiledTable } from './filters';

/** The `rowid`s that a query picks, in its order, as the column `id`. Stored once, it makes every page a look-up. */
export function selectRows(table: ProfiledTable, { filters, sort }: RowQuery): Sql {
  const from = filters.some(readsResults) ? withResults(table, table.results) : table.name;
  const picked = sql`SELECT rowid AS id FROM ${from} WHERE ${allOf(filters.map((filter) => conditionOf(table, filter)))}`;
  if (!sort) return sql`${picked} ORDER BY rowid`;
  const { reading, countMismatched } = variableAt(table, sort.column);
  const text = cell(sort.column);
  const direction = sort.descending ? sql`DESC NULLS LAST` : sql`ASC NULLS LAST`;
  const keys = [
    // People expect "apple" before "Banana".
    isText(reading.type) ? sql`lower(${valueOf(text, reading)})` : exactOf(text, reading),
    ...(countMismatched > 0 ? [sql`CASE WHEN ${isMismatched(text, reading)} THEN ${text} END`] : []),
  ];
  return sql`${picked} ORDER BY ${keys.map((key) => sql`${key} ${direction}`)}, rowid`;
}

/** The `rowid`s on one page: of a stored selection, or of the whole table if there is none. */
export async function idsOnPage(
  session: Session,
  { name, rowCount }: { name?: Sql; rowCount: number },
  { offset, limit }: { offset: number; limit: number },
): Promise<number[]> {
  if (!name) return Array.from({ length: Math.min(limit, rowCount - offset) }, (_, place) => offset + place);
  const page = sql`SELECT id FROM ${name} WHERE rowid BETWEEN ${offset} AND ${offset + limit - 1} ORDER BY rowid`;
  return (await session.tuples<[number]>(page)).flat();
}

async function failuresOf(
  session: Session,
  table: ProfiledTable,
  wanted: Sql,
): Promise<Map<number, PageRow['failures']>> {
  const { results } = table;
  const checks = results ? failingChecks(results) : [];
  if (!results || checks.length === 0) return new Map();
  const found = await session.tuples<[number, ...number[]]>(
    sql`SELECT ${rowNumber}, ${checks.map((check) => outcomeOf(results, check))} FROM ${results.rows ?? table.name} WHERE ${wanted}`,
  );
  return new Map(
    found.map(([row, ...outcomes]) => [
      row,
      checks
        .map((check, place) => ({ check, outcome: outcomes[place]! }))
        .filter(({ check, outcome }) => isFailure(results.checks[check]!.outcomes[outcome]!)),
    ]),
  );
}

/** The rows with these `rowid`s, in the order given, with the cells of the columns from `start` up to `end`. */
export async function fetchRows(
  session: Session,
  table: ProfiledTable,
  ids: number[],
  { start, end } = { start: 0, end: Infinity },
): Promise<PageRow[]> {
  if (ids.length === 0) return [];
  const shown = [...table.variables.entries()].slice(start, end);
  // An absent cell is known to be missing, so only other faults need a test.
  const tests = shown.flatMap(([column, { reading, countMissing, countMismatched }]) => [
    ...(countMissing > 0 && !reading.plain
      ? [{ column, kind: 'missing' as const, test: isMissing(cell(column), reading) }]
      : []),
    ...(countMismatched > 0
      ? [{ column, kind: 'mismatched' as const, test: isMismatched(cell(column), reading) }]
      : []),
  ]);
  const [first, last] = [Math.min(...ids), Math.max(...ids)];
  const wanted = last - first + 1 === ids.length ? sql`rowid BETWEEN ${first} AND ${last}` : sql`rowid IN (${ids})`;
  const found = await session.tuples<[number, ...(string | boolean | null)[]]>(
    sql`SELECT ${[rowNumber, ...shown.map(([column]) => cell(column)), ...tests.map(({ test }) => test)]} FROM ${rowsWhere(table, wanted)}`,
  );
  const failures = await failuresOf(session, table, wanted);
  const rows = new Map(
    found.map(([row, ...fields]) => {
      const cells = fields.slice(0, shown.length).map((text) => (text as string | null) ?? '');
      const faults: CellFault[] = [
        ...cells.flatMap((text, place) =>
          text === '' && !shown[place]![1].overflow ? [{ column: start + place, kind: 'missing' as const }] : [],
        ),
        ...tests.flatMap(({ column, kind }, place) =>
          fields[shown.length + place] && cells[column - start] !== '' ? [{ column, kind }] : [],
        ),
      ];
      return [row - 1, { row, cells, faults, failures: failures.get(row) ?? [] }];
    }),
  );
  return ids.flatMap((id) => rows.get(id) ?? []);
}
