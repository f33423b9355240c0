import { sql, type Sql } from '../../sql/sql';
import { invalid, type Finding } from '../logic';

export type Side = 'above' | 'below';

/** How a value must stand to a limit, in words. */
export const relation = (side: Side, inclusive: boolean): string =>
  side === 'above' ? (inclusive ? 'at least' : 'more than') : inclusive ? 'at most' : 'less than';

/** Finds a value that is not on the given side of a limit. */
export function outside(
  subject: { name: string; value: Sql },
  side: Side,
  inclusive: boolean,
  limit: Sql,
  limitName: string,
): Finding {
  const [low, high] = side === 'above' ? [limit, subject.value] : [subject.value, limit];
  return invalid(
    inclusive ? sql`${low} > ${high}` : sql`${low} >= ${high}`,
    side === 'above' ? 'TOO_LOW' : 'TOO_HIGH',
    `${subject.name} is not ${relation(side, inclusive)} ${limitName}.`,
  );
}
