import type { Reading } from '@shared/profile';
import { matches, sql, type Sql } from '../sql/sql';
import { space } from './missing';

const months = ['jan', 'feb', 'mar', 'apr', 'may', 'jun', 'jul', 'aug', 'sep', 'oct', 'nov', 'dec'];
const month =
  '(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)';
const weekday = '(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]{0,6},? +)?';
const day = '\\d{1,2}(?:st|nd|rd|th)?';
const year = '(?:\\d{4}|\\d\\d)';

/** Day and month as numbers, in either order. With points and a short year, 1.2.10 is a version and 01.02.10 a date. */
export const numericDatePattern = `(?:\\d{1,2}/\\d{1,2}/${year}|\\d{1,2}-\\d{1,2}-${year}|\\d{1,2}\\. ?\\d{1,2}\\. ?\\d{4}|\\d\\d\\.\\d\\d\\.\\d\\d)`;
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
  `^${space}*${weekday}(\\d+|[a-z]+)(?:st|nd|rd|th)?[-/., ]*(\\d+|[a-z]+)(?:st|nd|rd|th)?[-/., ]*(\\d+)` +
  `(?:[t, ]+(\\d+):(\\d+):?(\\d*)[.,]?(\\d*)${space}?([ap]m)?[a-z ]*([-+]?)(\\d?\\d?):?(\\d*))?`;
const partNames = ['a', 'b', 'c', 'h', 'mi', 's', 'fraction', 'half', 'sign', 'zh', 'zm'];

function fromParts(dayFirst: boolean): Sql {
  const whole = (part: Sql) => sql`coalesce(TRY_CAST(${part} AS INTEGER), 0)`;
  const monthOf = (part: Sql) => sql`coalesce(list_position([${months}], ${part}[:3])::VARCHAR, ${part})`;
  // POSIX's reading of a two-digit year: 69 is 1969, and 68 is 2068.
  const fullYear = sql`CASE WHEN length(p.c) = 4 THEN p.c WHEN p.c < '69' THEN '20' || p.c ELSE '19' || p.c END`;
  const date = sql`CASE
    WHEN length(p.a) = 4 AND p.a < 'a' THEN concat_ws('-', p.a, ${monthOf(sql`p.b`)}, p.c)
    WHEN p.b >= 'a' OR (p.a < 'a' AND ${dayFirst}) THEN concat_ws('-', ${fullYear}, ${monthOf(sql`p.b`)}, p.a)
    ELSE concat_ws('-', ${fullYear}, ${monthOf(sql`p.a`)}, p.b) END`;
  const hour = sql`CASE WHEN p.half = '' THEN ${whole(sql`p.h`)}
    WHEN ${whole(sql`p.h`)} <= 12 THEN ${whole(sql`p.h`)} % 12 + CASE p.half WHEN 'pm' THEN 12 ELSE 0 END END`;
  const offset = sql`(${whole(sql`p.zh`)} * 60 + ${whole(sql`p.zm`)}) * CASE p.sign WHEN '-' THEN -1 ELSE 1 END`;
  return sql`TRY_CAST(${date} || ' ' || ${hour} || ':' || lpad(p.mi, 2, '0') || ':' || lpad(p.s, 2, '0') || '.'
    || rpad(p.fraction, 6, '0') AS TIMESTAMP) - to_minutes(${offset})`;
}

/** A TIMESTAMP, or NULL where the text does not fit. A time with a zone is moved to UTC. */
export function asTimestamp(text: Sql, { plain, dateOrder }: Reading): Sql {
  if (plain) return sql`TRY_CAST(${text} AS TIMESTAMP)`;
  // The one-element list gives the parts a name, so that they are extracted once.
  const parts = sql`[regexp_extract(lower(${text}), ${partsPattern}, [${partNames}])]`;
  return sql`CASE
    WHEN ${matches(text, isoPattern)} THEN TRY_CAST(${text} AS TIMESTAMP)
    WHEN ${matches(text, `(?i)${datePattern}`)} THEN list_transform(${parts}, lambda p: ${fromParts(dateOrder === 'dmy')})[1]
    END`;
}

export const asDate = (text: Sql, reading: Reading): Sql =>
  reading.plain ? sql`TRY_CAST(${text} AS DATE)` : sql`(${asTimestamp(text, reading)})::DATE`;
