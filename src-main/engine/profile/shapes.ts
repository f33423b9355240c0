import type { Session } from '../sql/session';
import { allOf, escapeRegex, join, matches, sql, type Sql } from '../sql/sql';
import { couldBeMarker, trimmed } from '../values/missing';
import { byPlace } from './places';

/** The cells of a column that share a character pattern. Blank cells and each possible marker are kept apart. */
export interface Shape {
  pattern: string;
  /** The trimmed text, if it is blank or could be a missing-value marker. */
  marker: string | null;
  count: number;
  /** How many different texts those cells have. */
  texts: number;
  /** The commonest value. */
  example: string;
  /** The first in code-point order, so it starts with a zero if any does. */
  least: string;
  minLength: number;
  maxLength: number;
}

export const shapeLimit = 1000;
/** Below this many distinct values, guessing costs more than it saves. */
const guessFrom = 3000;
const longText = 64;
const uuid = '[0-9a-fA-F]{8}(?:-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}';

const allLetters = { A: '\\p{Lu}', a: '[\\p{Ll}\\p{Lo}\\p{Lm}\\p{M}]+' };
/** The commonest letters of each class, as ranges that compile at once. Unicode classes take milliseconds. */
const commonLetters = { A: '[A-ZÀ-ÖØ-ÞА-Я]', a: '[a-zß-öø-ÿа-я一-龥]+' };

/** The character pattern of a text. */
export function patternOf(text: Sql, { A: capital, a: small } = allLetters): Sql {
  return sql`CASE
    WHEN length(${text}) > ${longText} THEN '(long text)'
    WHEN strlen(${text}) = 36 AND ${matches(text, uuid)} THEN '(UUID)'
    ELSE regexp_replace(regexp_replace(regexp_replace(${text}, ${small}, 'a', 'g'), ${capital}, 'A', 'g'), '[0-8]', '9', 'g')
    END`;
}

const quickClasses: Record<string, string> = { ...commonLetters, 9: '[0-9]' };

/** Holds only for text that has the pattern, and for nearly all text that does, at a tenth of the cost. */
export function surelyHasPattern(text: Sql, pattern: string): Sql {
  if (pattern === '(long text)' || pattern === '(UUID)') return sql`false`;
  const characters = [...pattern];
  const tests = [];
  if (/^[^a*?[\\]*$/.test(pattern)) {
    // For a fixed length a glob is quicker still.
    const glob = characters.map((character) => ({ A: '[A-Z]', 9: '[0-9]' })[character] ?? character).join('');
    tests.push(sql`strlen(${text}) = ${Buffer.byteLength(pattern)}`, sql`${text} GLOB ${glob}`);
  } else {
    const regex = characters.map((character) => quickClasses[character] ?? escapeRegex(character)).join('');
    tests.push(sql`strlen(${text}) <= ${longText}`, matches(text, regex));
  }
  if (pattern.split('-').length === 5) tests.push(sql`strlen(${text}) <> 36`);
  return allOf(tests);
}

const text = sql`text`;
/** Orders values by how often they occur, and equally common ones by a hash. */
const commonness = sql`n + (hash(text) >> 20) / ${2 ** 44}`;

/** Every value on its own, to be masked. */
async function eachValue(session: Session, counts: Sql): Promise<Sql> {
  const { ascii } = await session.one<{ ascii: boolean }>(
    sql`SELECT coalesce(bool_and(strlen(text) = length(text)), true) AS ascii FROM ${counts}`,
  );
  return sql`SELECT ${patternOf(text, ascii ? commonLetters : allLetters)} AS pattern, place, text, n, 1 AS texts, ${commonness} AS rank, text AS least,
    length(text) AS shortest, length(text) AS longest FROM ${counts}`;
}

/** Text with the same pattern and fewer different values, for much less than a regular expression costs. */
const digitsMasked = (text: Sql) =>
  [...'012345678'].reduce((masked, digit) => sql`replace(${masked}, ${digit}, '9')`, text);

/** A sample proposes the common patterns. Values that have one are summed up at once, and only the rest are masked. */
async function mostValuesByGuess(session: Session, counts: Sql, distinct: number): Promise<Sql> {
  const guesses = await session.tuples<[string]>(sql`
    SELECT ${patternOf(text, commonLetters)} AS pattern FROM ${counts} WHERE rowid % ${Math.ceil(distinct / 500)} = 0
    GROUP BY pattern HAVING count(*) >= 2 ORDER BY count(*) DESC LIMIT 16`);
  // A guess with a rarer letter left in it is no pattern.
  const patterns = guesses.flat().filter((pattern) => !/(?![aA])[\p{L}\p{M}]/u.test(pattern));
  // No marker has a digit, so only the patterns without one must let markers pass first.
  const lanes = (digits: boolean) =>
    patterns.flatMap((pattern, index) =>
      pattern.includes('9') === digits ? [sql`WHEN ${surelyHasPattern(text, pattern)} THEN ${index + 1}`] : [],
    );
  const lane = sql`CASE ${join(lanes(true))} WHEN ${couldBeMarker(text)} THEN NULL ${join(lanes(false))} END`;
  return sql`
    SELECT coalesce(list_extract([${patterns}]::VARCHAR[], lane), ${patternOf(sql`other`)}) AS pattern, arg_max(text, ${commonness}) AS text,
      place, sum(n) AS n, count(*) AS texts, max(${commonness}) AS rank, min(text) AS least, min(length(text)) AS shortest, max(length(text)) AS longest
    FROM (SELECT *, CASE WHEN lane IS NULL THEN ${digitsMasked(text)} END AS other
      FROM (SELECT place, text, n, ${lane} AS lane FROM ${counts}))
    GROUP BY place, lane, other`;
}

/** For each place, every shape with a marker, then the commonest of the others. */
export async function countShapes(
  session: Session,
  counts: Sql,
  distinct: number,
): Promise<(place: number) => Shape[]> {
  const values = await (distinct < guessFrom
    ? eachValue(session, counts)
    : mostValuesByGuess(session, counts, distinct));
  const shapes = sql`
    SELECT place, pattern, CASE WHEN ${couldBeMarker(text)} THEN ${trimmed(text)} END AS marker, sum(n) AS count,
      sum(texts) AS texts, arg_max(text, rank) AS example, min(least) AS least, min(shortest) AS minLength, max(longest) AS maxLength
    FROM (${values}) GROUP BY place, pattern, marker`;
  const order = sql`ORDER BY marker IS NULL, count DESC, pattern, marker`;
  return byPlace(
    await session.rows<Shape & { place: number }>(
      sql`FROM (${shapes}) QUALIFY row_number() OVER (PARTITION BY place ${order}) <= ${shapeLimit} ${order}`,
    ),
  );
}

/** Totals over every cell with no marker, for when there are too many shapes to list. */
export function unmarkedTotals(
  session: Session,
  counts: Sql,
): Promise<Pick<Shape, 'count' | 'minLength' | 'maxLength'>> {
  return session.one(sql`
    SELECT sum(n) AS count, min(length(text)) AS minLength, max(length(text)) AS maxLength
    FROM ${counts} WHERE NOT ${couldBeMarker(text)}`);
}

export const cellsIn = (shapes: Shape[]): number => shapes.reduce((sum, shape) => sum + shape.count, 0);
