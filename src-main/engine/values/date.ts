import type { Reading } from '@shared/columns/profile';
import { matches, sql, type Sql } from '../sql/sql';
import { space } from './missing';

const months = ['jan', 'feb', 'mar', 'apr', 'may', 'jun', 'jul', 'aug', 'sep', 'oct', 'nov', 'dec'];
const month =
  '(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)';
const weekday = '(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]{0,6},? +)?';
const day = '\\d{1,2}(?:st|nd|rd|th)?';
const year = '(?:\\d{4}|\\d\\d)';

/** Three numbers, of which the first is not a year of four digits. */
export const numericDatePattern = `(?:\\d{1,2}/\\d{1,2}/${year}|\\d{1,2}-\\d{1,2}-${year}|\\d{1,2}\\. ?\\d{1,2}\\. ?${year})`;
const dateForms = [
  ...['-', '/', '\\.'].map((separator) => `\\d{4}${separator}(?:\\d{1,2}|${month})${separator}\\d{1,2}`),
  numericDatePattern,
  `${day}\\.?[-/ ]?${month}\\.?,?[-/ ]?${year}`,
  `${month}\\.?[-/ ]${day}(?:, ?|[-/ ])${year}`,
];

const zone = '(?:z|utc|gmt|(?:utc|gmt)?[-+]\\d\\d(?::?\\d\\d)?)';
const time = `\\d{1,2}:\\d\\d(?::\\d\\d(?:[.,]\\d{1,9})?)?(?:${space}?[ap]m)?(?: ?${zone})?`;

/** A date, with or without a time, to be matched ignoring case. It serves both JavaScript and DuckDB. */
export const datePattern = `${space}*${weekday}(?:${dateForms.join('|')})(?:(?:t|,? +)${time})?${space}*`;
export const hasZone = (text: string): boolean => new RegExp(`:\\d\\d.*${zone}\\s*$`, 'i').test(text);

const isoPattern = '\\d{4}-\\d\\d-\\d\\d(?:[T ]\\d\\d:\\d\\d(?::\\d\\d(?:\\.\\d{1,6})?)?)?';

/** Takes apart text that is known to fit `datePattern`, once it is in lower case. */
const partsPattern =
  `^${space}*${weekday}(\\d+|[a-z]+)(?:st|nd|rd|th)?([-/.]?)[-/., ]*(\\d+|[a-z]+)(?:st|nd|rd|th)?[-/., ]*(\\d+)` +
  `(?:[t, ]+(\\d+):(\\d+):?(\\d*)[.,]?(\\d*)${space}?([ap]m)?[a-z ]*([-+]?)(\\d?\\d?):?(\\d*))?`;
const partNames = ['a', 'separator', 'b', 'c', 'h', 'mi', 's', 'fraction', 'half', 'sign', 'zh', 'zm'];

/** Unless a column shows otherwise, a two-digit year is read as POSIX reads it: 69 is 1969, and 68 is 2068. */
export const latestYear = 2068;

/** The two-digit years which that reading puts in the future, so that they may well belong to the last century. */
export const yearsInDoubt = (now: number): [from: number, to: number] => [(now + 1) % 100, latestYear % 100];

type Order = Pick<Reading, 'dateOrder' | 'dateSeparators'>;

const whole = (part: Sql) => sql`coalesce(TRY_CAST(${part} AS INTEGER), 0)`;

/** The order of the parts `p`. Where the column gives none, it is NULL unless only one order makes sense of them. */
function orderOf({ dateOrder, dateSeparators }: Order): Sql {
  const [a, b, c] = [whole(sql`p.a`), whole(sql`p.b`), whole(sql`p.c`)];
  const short = sql`length(p.a) = 2 AND length(p.c) = 2`;
  const follows = dateSeparators === undefined ? sql`true` : sql`contains(${dateSeparators}, p.separator)`;
  const given = dateOrder ? sql`WHEN ${follows} AND ${dateOrder === 'ymd' ? short : true} THEN ${dateOrder}` : sql``;
  return sql`CASE WHEN length(p.a) = 4 AND p.a < 'a' THEN 'ymd' WHEN p.b >= 'a' THEN 'dmy' WHEN p.a >= 'a' THEN 'mdy' ${given}
    WHEN p.separator = '-' AND ${short} AND ${b} <= 12 AND ${c} BETWEEN 1 AND 31 THEN NULL
    WHEN ${a} > 12 OR ${a} = ${b} THEN 'dmy' WHEN ${b} > 12 THEN 'mdy' END`;
}

function fromParts({ lastYear = latestYear, ...order }: Reading): Sql {
  const monthOf = (part: Sql) => sql`coalesce(list_position([${months}], ${part}[:3])::VARCHAR, ${part})`;
  const yearOf = (part: Sql) =>
    sql`CASE WHEN length(${part}) = 4 THEN ${part} ELSE (${lastYear} - (${lastYear} - ${whole(part)}) % 100)::VARCHAR END`;
  const iso = (year: Sql, month: Sql, day: Sql) => sql`concat_ws('-', ${yearOf(year)}, ${monthOf(month)}, ${day})`;
  const [a, b, c] = [sql`p.a`, sql`p.b`, sql`p.c`];
  const date = sql`CASE ${orderOf(order)}
    WHEN 'ymd' THEN ${iso(a, b, c)} WHEN 'dmy' THEN ${iso(c, b, a)} WHEN 'mdy' THEN ${iso(c, a, b)} END`;
  const hour = sql`CASE WHEN p.half = '' THEN ${whole(sql`p.h`)}
    WHEN ${whole(sql`p.h`)} <= 12 THEN ${whole(sql`p.h`)} % 12 + CASE p.half WHEN 'pm' THEN 12 ELSE 0 END END`;
  const offset = sql`(${whole(sql`p.zh`)} * 60 + ${whole(sql`p.zm`)}) * CASE p.sign WHEN '-' THEN -1 ELSE 1 END`;
  return sql`TRY_CAST(${date} || ' ' || ${hour} || ':' || lpad(p.mi, 2, '0') || ':' || lpad(p.s, 2, '0') || '.'
    || rpad(p.fraction, 6, '0') AS TIMESTAMP) - to_minutes(${offset})`;
}

/** Works something out from the parts `p` of a text, or gives NULL where it is not written as a date. */
function withParts(text: Sql, value: Sql): Sql {
  // The one-element list gives the parts a name, so that they are extracted once.
  const parts = sql`[regexp_extract(lower(${text}), ${partsPattern}, [${partNames}])]`;
  return sql`CASE WHEN ${matches(text, `(?i)${datePattern}`)} THEN list_transform(${parts}, lambda p: ${value})[1] END`;
}

/** A TIMESTAMP, or NULL where the text does not fit. A time with a zone is moved to UTC. */
export function asTimestamp(text: Sql, reading: Reading): Sql {
  if (reading.plain) return sql`TRY_CAST(${text} AS TIMESTAMP)`;
  return sql`CASE WHEN ${matches(text, isoPattern)} THEN TRY_CAST(${text} AS TIMESTAMP)
    ELSE ${withParts(text, fromParts(reading))} END`;
}

/** A date's year if it is written with two digits, and otherwise NULL. */
export function shortYearOf(text: Sql, order: Order): Sql {
  const year = sql`CASE WHEN ${orderOf(order)} = 'ymd' THEN p.a ELSE p.c END`;
  const short = withParts(text, sql`CASE WHEN length(${year}) = 2 THEN ${whole(year)} END`);
  return sql`CASE WHEN NOT regexp_matches(${text}, '^[^:]*\\d{4}') THEN ${short} END`;
}

/** Whether a date's year has two digits, and is one of those whose century is in doubt. */
export function hasDoubtfulYear(text: Sql, { doubtfulYears, ...order }: Reading): Sql {
  if (!doubtfulYears) return sql`false`;
  return sql`coalesce(${shortYearOf(text, order)} BETWEEN ${doubtfulYears[0]} AND ${doubtfulYears[1]}, false)`;
}

/** The decimals of a second past the six that a TIMESTAMP holds, without zeros at the end. */
export const nanosecondsOf = (text: Sql): Sql => sql`regexp_extract(${text}, ':\\d\\d[.,]\\d{6}(\\d*[1-9])', 1)`;

/** A TIMESTAMP as ISO 8601, with more decimals of a second if there are any. */
export const isoTime = (time: Sql, nanoseconds: Sql): Sql =>
  sql`CASE WHEN ${nanoseconds} = '' THEN replace(${time}::VARCHAR, ' ', 'T')
    ELSE strftime(${time}, '%Y-%m-%dT%H:%M:%S.%f') || ${nanoseconds} END`;

export const asDate = (text: Sql, reading: Reading): Sql =>
  reading.plain ? sql`TRY_CAST(${text} AS DATE)` : sql`(${asTimestamp(text, reading)})::DATE`;
