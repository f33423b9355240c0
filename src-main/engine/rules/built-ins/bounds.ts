import { sql } from '../../sql/sql';
import { compared, type Comparable } from '../comparing';
import { invalid, type Branch } from '../logic';

export type Side = 'above' | 'below';

/** How a value must stand to a limit, in words. */
export const relation = (side: Side, inclusive: boolean): string =>
  side === 'above' ? (inclusive ? 'at least' : 'more than') : inclusive ? 'at most' : 'less than';

/** Finds a value that is not on the given side of a limit. */
export function outside(subject: Comparable, side: Side, inclusive: boolean, limit: Comparable): Branch {
  const [low, high] = side === 'above' ? [limit, subject] : [subject, limit];
  return invalid(
    compared(low, inclusive ? sql`>` : sql`>=`, high),
    side === 'above' ? 'TOO_LOW' : 'TOO_HIGH',
    `${subject.name} is not ${relation(side, inclusive)} ${limit.name}.`,
  );
}
