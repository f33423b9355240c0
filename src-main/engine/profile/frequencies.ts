import type { ColumnMeasures, Reading, Scalar } from '@shared/profile';
import type { Session } from '../sql/session';
import { sql, type Sql } from '../sql/sql';
import { toScalar } from '../values/value';

const topCount = 10;

type Counts = 'countValid' | 'countMismatched' | 'countInfinite' | 'countDistinct' | 'countUnique' | 'countValidUnique';
export interface Frequencies extends Pick<
  ColumnMeasures,
  Counts | 'min' | 'max' | 'entropy' | 'topValues' | 'topMismatched'
> {
  /** Up to 100 distinct values, evenly drawn, and the same on every run. */
  sample: Scalar[];
}

/** `values` has one row for each different value: `value` if it is valid, otherwise its text as `misfit`; and `n`. */
export async function measureFrequencies(session: Session, values: Sql, reading: Reading): Promise<Frequencies> {
  const finite = reading.type === 'number' ? sql`isfinite(value)` : sql`true`;
  const cellsWhere = (condition: Sql) => sql`coalesce(sum(n) FILTER (${condition}), 0)`;
  type Totals = Omit<Frequencies, 'sample' | 'entropy' | 'topValues' | 'topMismatched'>;
  const { sample, information, ...totals } = await session.one<
    Totals & { sample: Scalar[] | null; information: number | null }
  >(sql`
    SELECT ${cellsWhere(sql`value IS NOT NULL`)} AS countValid, ${cellsWhere(sql`value IS NULL`)} AS countMismatched,
      ${cellsWhere(sql`NOT ${finite}`)} AS countInfinite,
      count(*) AS countDistinct, count(*) FILTER (n = 1) AS countUnique,
      count(value) FILTER (n = 1) AS countValidUnique,
      ${toScalar(sql`min(value) FILTER (${finite})`, reading)} AS min,
      ${toScalar(sql`max(value) FILTER (${finite})`, reading)} AS max,
      sum((n * log2(n) * 1e12)::HUGEINT) FILTER (n > 1)::DOUBLE / 1e12 AS information,
      list_transform(min_by(value, hash(value), 100) FILTER (value IS NOT NULL), lambda each: ${toScalar(sql`each`, reading)}) AS sample
    FROM ${values}`);
  const commonest = <Value>(column: Sql, shown: Sql) =>
    session.rows<{ value: Value; count: number }>(sql`
      SELECT ${shown} AS value, n AS count
      FROM (SELECT ${column} AS found, n FROM ${values} WHERE found IS NOT NULL ORDER BY n DESC, found LIMIT ${topCount})
      ORDER BY n DESC, found`);

  const filled = totals.countValid + totals.countMismatched;
  const topValues = await commonest<Scalar>(sql`value`, toScalar(sql`found`, reading));
  return {
    ...totals,
    // Summed as integers, so that the order in which threads finish cannot change the last digits.
    entropy: filled === 0 ? null : totals.countDistinct === 1 ? 0 : Math.log2(filled) - (information ?? 0) / filled,
    // JSON has no infinity.
    topValues: topValues.map(({ value, count }) => ({
      value: value === Infinity || value === -Infinity ? String(value) : value,
      count,
    })),
    topMismatched: totals.countMismatched > 0 ? await commonest<string>(sql`misfit`, sql`found`) : [],
    sample: sample ?? [],
  };
}
