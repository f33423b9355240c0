import type { ChangedRows, RowChangeKind } from '@shared/compare/comparison';
import { fetchRows } from '../rows/page';
import type { Session } from '../sql/session';
import { sql, type Sql } from '../sql/sql';
import type { Pair, Side, Tables } from './pairs';

interface Request {
  kind: RowChangeKind;
  column?: string;
  offset: number;
  limit: number;
}

export async function pageOfDifferences(
  session: Session,
  tables: Tables,
  pairs: Pair[],
  differences: Sql,
  { kind, column, offset, limit }: Request,
): Promise<ChangedRows> {
  const place = pairs.findIndex(({ name }) => name === column);
  const inColumn = column === undefined ? sql`true` : sql`list_contains(changed, ${place})`;
  const wanted = sql`FROM ${differences} WHERE kind = ${kind} AND ${inColumn}`;
  const { total } = await session.one<{ total: number }>(sql`SELECT count(*) AS total ${wanted}`);
  const found = await session.rows<Record<Side, number | null> & { changed: number[] | null }>(sql`
    SELECT oldId AS old, newId AS new, changed ${wanted} ORDER BY newId, oldId LIMIT ${limit} OFFSET ${offset}`);

  const cellsOf = async (side: Side) => {
    const ids = found.flatMap((row) => row[side] ?? []);
    return (await fetchRows(session, tables[side], ids)).map(({ cells }) =>
      kind === 'changed' ? pairs.map((pair) => cells[pair[side].index]!) : cells,
    );
  };
  const [before, after] = [await cellsOf('old'), await cellsOf('new')];
  return {
    total,
    columns: kind === 'changed' ? pairs.map(({ name }) => name) : tables[kind === 'added' ? 'new' : 'old'].columns,
    rows: found.map((row, index) => ({
      oldRow: row.old === null ? null : row.old + 1,
      newRow: row.new === null ? null : row.new + 1,
      old: before[index] ?? null,
      new: after[index] ?? null,
      changed: row.changed ?? [],
    })),
  };
}
