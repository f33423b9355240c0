import type { ColumnType, Reading } from '@shared/columns/profile';
import { sql, type Sql } from '../sql/sql';
import { asBoolean } from './boolean';
import { asDate, asTimestamp } from './date';
import { isMissing } from './missing';
import { asInteger, asNumber } from './number';

const asText = (text: Sql, reading: Reading) =>
  reading.plain ? text : sql`CASE WHEN NOT ${isMissing(text, reading)} THEN ${text} END`;

const readers: Record<ColumnType, (text: Sql, reading: Reading) => Sql> = {
  integer: asInteger,
  number: asNumber,
  boolean: asBoolean,
  date: asDate,
  datetime: asTimestamp,
  string: asText,
  empty: asText,
};

/** The typed value of a cell; NULL if it is missing or mismatched. Everything that needs a value gets it here. */
export const valueOf = (text: Sql, reading: Reading): Sql => sql`(${readers[reading.type](text, reading)})`;

export const isMismatched = (text: Sql, reading: Reading): Sql =>
  isText(reading.type) ? sql`false` : sql`(${valueOf(text, reading)} IS NULL AND NOT ${isMissing(text, reading)})`;

export const isText = (type: ColumnType): boolean => type === 'string' || type === 'empty';
export const isNumeric = (type: ColumnType): type is 'integer' | 'number' => type === 'integer' || type === 'number';
export const isTemporal = (type: ColumnType): boolean => type === 'date' || type === 'datetime';

/** Where a number or a time lies on an axis, as a DOUBLE. Times are milliseconds since 1970. */
export const positionOf = (value: Sql, type: ColumnType): Sql =>
  isTemporal(type) ? sql`(epoch_us(${value}) / 1000)` : sql`${value}::DOUBLE`;
