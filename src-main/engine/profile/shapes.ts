import type { Session } from '../sql/session';
import { escapeRegex, join, matches, sql, type Sql } from '../sql/sql';
import { markerPattern, space, trimmed } from '../values/missing';

/** The cells of a column that share a character pattern. Blank cells and each possible marker are kept apart. */
export interface Shape {
  pattern: string;
  /** The trimmed text, if it is blank or could be a missing-value marker. */
  marker: string | null;
  count: number;
  /** The commonest value. */
  example: string;
  /** The first in code-point order, so it starts with a zero if any does. */
  least: string;
  /** For a shape without a marker, these two cover all such shapes, even those past the limit. */
  minLength: number;
  maxLength: number;
}

export const shapeLimit = 1000;
/** Below this many distinct values, guessing costs more than it saves. */
const guessFrom = 3000;
const longText = 64;
const uuid = '[0-9a-fA-F]{8}(?:-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}';

/** The character pattern of a text. Unicode classes take milliseconds to compile, so ASCII text can go without. */
export function patternOf(text: Sql, ascii = false): Sql {
  const [capital, small] = ascii ? ['[A-Z]', '[a-z]+'] : ['\\p{Lu}', '[\\p{Ll}\\p{Lo}\\p{Lm}\\p{M}]+'];
  return sql`CASE
    WHEN length(${text}) > ${longText} THEN '(long text)'
    WHEN strlen(${text}) = 36 AND ${matches(text, uuid)} THEN '(UUID)'
    ELSE regexp_replace(regexp_replace(regexp_replace(${text}, ${small}, 'a', 'g'), ${capital}, 'A', 'g'), '[0-8]', '9', 'g')
    END`;
}

/** Holds only for text that has the pattern, and for nearly all ASCII text that does, at a tenth of the cost. */
export function surelyHasPattern(text: Sql, pattern: string): Sql {
  if (pattern === '(long text)' || pattern === '(UUID)') return sql`false`;
  const classes: Record<string, string> = { a: '[a-z]+', A: '[A-Z]', 9: '[0-9]' };
  const regex = [...pattern].map((character) => classes[character] ?? escapeRegex(character)).join('');
  return sql`(strlen(${text}) <= ${longText} AND strlen(${text}) <> 36 AND ${matches(text, regex)})`;
}

/** Works out patterns from a table of value counts. A sample proposes the common ones, and only the rest are masked. */
async function planPatterns(session: Session, counts: Sql, distinct: number): Promise<Sql> {
  const text = sql`text`;
  if (distinct < guessFrom) {
    const { ascii } = await session.one<{ ascii: boolean }>(
      sql`SELECT coalesce(bool_and(strlen(text) = length(text)), true) AS ascii FROM ${counts}`,
    );
    return patternOf(text, ascii);
  }
  const guesses = await session.rows<{ pattern: string }>(sql`
    SELECT ${patternOf(text)} AS pattern FROM (SELECT text FROM ${counts} LIMIT 1000)
    GROUP BY pattern HAVING count(*) >= 5 ORDER BY count(*) DESC LIMIT 12`);
  const lanes = guesses.map(({ pattern }) => sql`WHEN ${surelyHasPattern(text, pattern)} THEN ${pattern}`);
  return lanes.length === 0 ? patternOf(text) : sql`CASE ${join(lanes)} ELSE ${patternOf(text)} END`;
}

/** Every shape with a marker, then the commonest of the others. */
export async function countShapes(session: Session, counts: Sql, distinct: number): Promise<Shape[]> {
  const pattern = await planPatterns(session, counts, distinct);
  const couldBeMarker = matches(sql`text`, `(?i)${space}*(?:${markerPattern})?${space}*`);
  return session.rows<Shape>(sql`
    SELECT pattern, CASE WHEN NOT contains(pattern, '9') AND ${couldBeMarker} THEN ${trimmed(sql`text`)} END AS marker,
      sum(n) AS count, arg_max(text, n + (hash(text) >> 40) / 16777216) AS example, min(text) AS least,
      min(min(length(text))) OVER (PARTITION BY marker) AS minLength,
      max(max(length(text))) OVER (PARTITION BY marker) AS maxLength
    FROM (SELECT text, n, ${pattern} AS pattern FROM ${counts})
    GROUP BY pattern, marker
    ORDER BY marker IS NULL, count DESC, pattern, marker
    LIMIT ${shapeLimit}`);
}

export const cellsIn = (shapes: Shape[]): number => shapes.reduce((sum, shape) => sum + shape.count, 0);
