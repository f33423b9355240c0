import { sql, type Sql } from '../sql/sql';
import { cell } from '../sql/table';
import { isMissing } from '../values/missing';
import { isMismatched } from '../values/value';
import type { Column } from './columns';
import type { Facts } from './sample';

/** One of a column's different texts, with the ids of its first and last rows. */
export interface ValueCount {
  text: string;
  count: number;
  first: number;
  last: number;
  /** As the profile reads it. */
  state: 'valid' | 'missing' | 'mismatched';
}

/** A query for each different `text` of a column that is not empty. */
export const countsOf = ({ table }: Facts, { index }: Column): Sql => sql`(
  SELECT ${cell(index)} AS text, count(*) AS count, min(rowid) AS first, max(rowid) AS last FROM ${table.name}
  WHERE text IS NOT NULL GROUP BY text)`;

/** The commonest of some `counts`. Ties go by a hash, so that a limit leaves a fair sample of the rare texts. */
export function commonest(facts: Facts, column: Column, limit: number, counts = countsOf(facts, column)) {
  const [text, order] = [sql`text`, sql`ORDER BY count DESC, hash(text), text`];
  return facts.session.rows<ValueCount>(sql`
    SELECT *, CASE WHEN ${isMissing(text, column.reading)} THEN 'missing'
      WHEN ${isMismatched(text, column.reading)} THEN 'mismatched' ELSE 'valid' END AS state
    FROM (FROM ${counts} ${order} LIMIT ${limit}) ${order}`);
}
