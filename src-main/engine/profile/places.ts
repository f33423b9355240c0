import { sql, type Sql } from '../sql/sql';
import { cell, type Table } from '../sql/table';

const [mostCells, mostColumns, fewestColumns] = [2 ** 20, 250, 8];

/** In a short column queries cost more than rows, so short columns share theirs. Each has a `place` in its batch. */
export function batchesOf(indexes: number[], { rowCount }: Table): number[][] {
  const fitting = Math.min(mostColumns, Math.floor(mostCells / rowCount));
  const size = fitting < fewestColumns ? 1 : fitting;
  return Array.from({ length: Math.ceil(indexes.length / size) }, (_, batch) =>
    indexes.slice(batch * size, (batch + 1) * size),
  );
}

/** The different texts of a batch of columns: `place`, `text`, and how often it occurs as `n`. */
export function countTexts(table: Table, indexes: number[]): Sql {
  if (indexes.length === 1)
    return sql`SELECT 0::UTINYINT AS place, ${cell(indexes[0]!)} AS text, count(*) AS n
      FROM ${table.name} WHERE text IS NOT NULL GROUP BY text`;
  return sql`SELECT place, text, count(*) AS n
    FROM (SELECT unnest([${[...indexes.keys()]}]::UTINYINT[]) AS place, unnest([${indexes.map(cell)}]) AS text FROM ${table.name})
    WHERE text IS NOT NULL GROUP BY place, text`;
}

export const atPlaces = (rows: Sql, places: number[]): Sql => sql`(FROM ${rows} WHERE place IN (${places}))`;

/** Groups rows by their `place`, keeping their order. */
export function byPlace<Row>(rows: (Row & { place: number })[]): (place: number) => Row[] {
  const groups = Map.groupBy(rows, ({ place }) => place);
  return (place) => groups.get(place) ?? [];
}
