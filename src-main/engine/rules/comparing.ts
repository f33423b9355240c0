import type { ColumnType } from '@shared/columns/profile';
import { sql, type Sql } from '../sql/sql';
import { isNumeric, isTemporal } from '../values/value';
import type { Column, Typed } from './column';

export type Comparable = Pick<Typed, 'name' | 'value' | 'long'>;

/** A number that a check was given. */
export const limitOf = (limit: number | bigint): Comparable => ({
  name: String(limit),
  value: sql`${Number(limit)}`,
  long: typeof limit === 'bigint' ? sql`${limit}` : undefined,
});

/** Whether two values stand in a relation such as `<`. Long whole numbers that are one double are still told apart. */
export function compared(a: Comparable, operator: Sql, b: Comparable): Sql {
  const plainly = sql`(${a.value} ${operator} ${b.value})`;
  return a.long && b.long ? sql`coalesce(${a.long} ${operator} ${b.long}, ${plainly})` : plainly;
}

/** Two columns under the type that they share: as numbers, times or booleans if both are, and otherwise as text. */
export function alike(a: Column, b: Column): [Typed, Typed] {
  const both = (test: (type: ColumnType) => boolean) => test(a.type) && test(b.type);
  if (both(isNumeric)) return [a.number, b.number];
  const dataType = both(isTemporal) ? 'DATETIME' : both((type) => type === 'boolean') ? 'BOOLEAN' : 'STRING';
  return [a.as(dataType), b.as(dataType)];
}

/** The keys on which the cells of two columns match. Both have the same types, so that no cast makes two keys one. */
export function matchingKeys(a: Column, b: Column): [Sql[], Sql[]] {
  const [left, right] = alike(a, b);
  const keysOf = (column: Column, { value, long }: Typed) => [
    ...(left.mistyped || right.mistyped ? column.identityBy(value) : [value]),
    ...(left.long && right.long ? [long!] : []),
  ];
  return [keysOf(a, left), keysOf(b, right)];
}
