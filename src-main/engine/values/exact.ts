import type { Reading } from '@shared/columns/profile';
import { sql, type Sql } from '../sql/sql';
import { isoTime, nanosecondsOf } from './date';
import { longDigitsOf } from './number';
import { isTemporal, valueOf } from './value';

/** The digits of a cell that its DOUBLE or TIMESTAMP has no room for; '' if there are none. */
export const lostDigitsOf = (text: Sql, { type }: Reading): Sql =>
  isTemporal(type) ? nanosecondsOf(text) : longDigitsOf(text);

/**
 * A cell's value for counting and sorting, by which two different values are never one. It is the typed value, unless
 * the column has `manyDigits`, when those go with it.
 */
export function exactOf(text: Sql, reading: Reading): Sql {
  const value = valueOf(text, reading);
  if (!reading.manyDigits) return value;
  const exact = sql`CASE WHEN v IS NOT NULL THEN { value: v, digits: ${lostDigitsOf(text, reading)} } END`;
  return sql`list_transform([${value}], lambda v: ${exact})[1]`;
}

/** The typed value within an exact one. */
export const plainValueOf = (exact: Sql, { manyDigits }: Reading): Sql => (manyDigits ? sql`(${exact}).value` : exact);

/** An exact value as it leaves the engine: times become ISO strings. */
export function exactScalar(exact: Sql, reading: Reading): Sql {
  const value = plainValueOf(exact, reading);
  if (reading.type === 'date') return sql`${value}::VARCHAR`;
  if (reading.type !== 'datetime') return value;
  return sql`(${isoTime(value, reading.manyDigits ? sql`(${exact}).digits` : sql`''`)} || ${reading.zoned ? 'Z' : ''})`;
}
