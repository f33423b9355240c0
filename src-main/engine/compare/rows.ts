import type { RowChanges } from '@shared/compare/comparison';
import type { Session } from '../sql/session';
import { allOf, anyOf, identifier, join, sql, type Sql } from '../sql/sql';
import { from, identityOf, sides, textOf, type Both, type Pair, type Side, type Tables } from './pairs';

export interface RowMatching {
  matchedBy: RowChanges['matchedBy'];
  key: Pair[];
  /** For matching by position where steps removed rows: what `traceRows` gave for the shorter table. */
  traced?: Sql;
}

/**
 * A table of the rows that differ: `kind`, the row ids `oldId` and `newId`, and for a matched row the lists `changed`
 * and `rewritten` of indexes of pairs. A matched row with only rewritten cells has the kind `unchanged`.
 */
export interface Differences {
  name: Sql;
  rowCount: number;
  unkeyed: Both<number>;
}

const partsOf = (pairs: Pair[]) => pairs.map((_, place) => identifier(`k${place}`));
const idOf = (side: Side) => identifier(`${side}Id`);
const rowIdOf = (side: Side) => sql`${identifier(side)}.rowid`;
const unionOf = (queries: Sql[]) => join(queries, sql` UNION ALL `);

/** One side's rows as `id`, `isOld` and the values of some columns. */
function valuesOf(tables: Tables, pairs: Pair[], side: Side, where: Sql): Sql {
  const parts = partsOf(pairs);
  return sql`
    SELECT ${rowIdOf(side)} AS id, ${side === 'old'} AS isOld,
      ${pairs.map((pair, place) => sql`${identityOf(pair, side)} AS ${parts[place]!}`)}
    FROM ${from(tables, side)} WHERE ${where}`;
}

/** `ids` gives the `id`s of rows that only one side has. */
const unmatched = (side: Side, ids: Sql) => sql`
  SELECT ${side === 'old' ? sql`'removed', id, NULL` : sql`'added', NULL, id`}, NULL, NULL FROM (${ids})`;

/** `matches` gives an `oldId` and a `newId`. Values are read only where the texts differ. */
function edited(tables: Tables, pairs: Pair[], matches: Sql): Sql {
  const differs = (pair: Pair, of: typeof textOf) => sql`${of(pair, 'old')} IS DISTINCT FROM ${of(pair, 'new')}`;
  const marks = pairs.map(
    (pair, place) => sql`CASE WHEN ${differs(pair, textOf)} THEN
      CASE WHEN ${differs(pair, identityOf)} THEN ${place} ELSE ${-1 - place} END END`,
  );
  return sql`
    SELECT CASE WHEN len(changed) > 0 THEN 'changed' ELSE 'unchanged' END, oldId, newId, changed, rewritten FROM (
      SELECT oldId, newId, list_filter(marks, lambda mark: mark >= 0) AS changed,
        list_transform(list_filter(marks, lambda mark: mark < 0), lambda mark: -1 - mark) AS rewritten
      FROM (
        SELECT oldId, newId, [${marks}] AS marks
        FROM (${matches}) JOIN ${from(tables, 'old')} ON old.rowid = oldId JOIN ${from(tables, 'new')} ON new.rowid = newId
        WHERE ${anyOf(pairs.map((pair) => differs(pair, textOf)))}))`;
}

/** Queries that compare some rows whole. Where one side has more copies of a row, its last ones are the surplus. */
async function surplusOf(scope: Session, tables: Tables, pairs: Pair[], where: (side: Side) => Sql): Promise<Sql[]> {
  const parts = partsOf(pairs);
  const rows = (side: Side) => valuesOf(tables, pairs, side, where(side));
  const { name: uneven } = await scope.store(sql`
    SELECT ${parts}, count(*) FILTER (isOld) AS olds, count(*) FILTER (NOT isOld) AS news, min(id) AS id
    FROM (${unionOf(sides.map(rows))}) GROUP BY ${parts} HAVING olds <> news`);
  return sides.flatMap((side) => {
    const [own, others] = side === 'old' ? [sql`olds`, sql`news`] : [sql`news`, sql`olds`];
    const copies = sql`
      SELECT copies.id FROM (${rows(side)}) AS copies
      JOIN (SELECT rowid AS place, * FROM ${uneven} WHERE ${own} > ${others} AND ${own} > 1) AS kinds
        ON ${allOf(parts.map((part) => sql`copies.${part} IS NOT DISTINCT FROM kinds.${part}`))}
      QUALIFY row_number() OVER (PARTITION BY place ORDER BY copies.id) > ${others}`;
    const lone = sql`SELECT id FROM ${uneven} WHERE ${own} = 1 AND ${others} = 0`;
    return [unmatched(side, lone), unmatched(side, copies)];
  });
}

/** The table belongs to the scope of `session`. */
export async function findDifferences(
  session: Session,
  tables: Tables,
  pairs: Pair[],
  { matchedBy, key, traced }: RowMatching,
): Promise<Differences> {
  await using scope = session.scope();
  const keep = async (queries: Sql[], unkeyed = { old: 0, new: 0 }) => {
    const found = await session.store(sql`
      SELECT kind, oldId::BIGINT AS oldId, newId::BIGINT AS newId, changed::INTEGER[] AS changed, rewritten::INTEGER[] AS rewritten
      FROM (${unionOf(queries)}) AS found(kind, oldId, newId, changed, rewritten)`);
    return { ...found, unkeyed };
  };
  if (pairs.length === 0)
    return await keep(sides.map((side) => unmatched(side, sql`SELECT rowid AS id FROM ${tables[side].name}`)));
  if (matchedBy === 'wholeRow') return await keep(await surplusOf(scope, tables, pairs, () => sql`true`));
  if (traced) {
    const [longer, shorter] = tables.old.rowCount > tables.new.rowCount ? sides : (['new', 'old'] as const);
    return await keep([
      edited(tables, pairs, sql`SELECT origin AS ${idOf(longer)}, id AS ${idOf(shorter)} FROM ${traced}`),
      unmatched(longer, sql`SELECT rowid AS id FROM ${tables[longer].name} EXCEPT SELECT origin FROM ${traced}`),
    ]);
  }
  if (matchedBy === 'position')
    return await keep([edited(tables, pairs, sql`SELECT rowid AS oldId, rowid AS newId FROM ${tables.new.name}`)]);

  const parts = partsOf(key);
  const { name: keyed } = await scope.store(sql`
    SELECT min(id) FILTER (isOld) AS oldId, min(id) FILTER (NOT isOld) AS newId
    FROM (${unionOf(sides.map((side) => valuesOf(tables, key, side, sql`true`)))})
    WHERE ${anyOf(parts.map((part) => sql`${part} IS NOT NULL`))}
    GROUP BY ${parts} HAVING count(*) FILTER (isOld) <= 1 AND count(*) FILTER (NOT isOld) <= 1`);
  const queries = [
    edited(tables, pairs, sql`FROM ${keyed}`),
    unmatched('old', sql`SELECT oldId AS id FROM ${keyed} WHERE newId IS NULL`),
    unmatched('new', sql`SELECT newId AS id FROM ${keyed} WHERE oldId IS NULL`),
  ];
  const unkeyed = await scope.one<Both<number>>(sql`
    SELECT ${tables.old.rowCount} - count(oldId) AS old, ${tables.new.rowCount} - count(newId) AS new FROM ${keyed}`);
  const isUnkeyed = (side: Side) =>
    sql`NOT EXISTS (FROM ${keyed} AS keyed WHERE keyed.${idOf(side)} = ${rowIdOf(side)})`;
  if (unkeyed.old + unkeyed.new > 0) queries.push(...(await surplusOf(scope, tables, pairs, isUnkeyed)));
  return await keep(queries, unkeyed);
}

export async function countDifferences(
  session: Session,
  tables: Tables,
  pairs: Pair[],
  { name, unkeyed }: Differences,
): Promise<Omit<RowChanges, 'matchedBy' | 'key' | 'chosen'>> {
  const tally = async <Key>(what: Sql) =>
    new Map(
      await session.tuples<[Key, number]>(
        sql`SELECT item, count(*) FROM (SELECT ${what} AS item FROM ${name}) GROUP BY item`,
      ),
    );
  const kinds = await tally<string>(sql`kind`);
  const [edits, rewrites] = [await tally<number>(sql`unnest(changed)`), await tally<number>(sql`unnest(rewritten)`)];
  const [added = 0, removed = 0, changed = 0] = ['added', 'removed', 'changed'].map((kind) => kinds.get(kind));
  const cells = pairs
    .map((pair, place) => ({ column: pair.name, changed: edits.get(place) ?? 0, rewritten: rewrites.get(place) ?? 0 }))
    .filter((column) => column.changed + column.rewritten > 0)
    .sort((a, b) => b.changed - a.changed);
  return { added, removed, changed, unchanged: tables.new.rowCount - added - changed, unkeyed, cells };
}
