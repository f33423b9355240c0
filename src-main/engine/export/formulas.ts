import { sql, type Sql } from '../sql/sql';

/**
 * A cell that a spreadsheet would run: it starts with one of `= + - @`, a tab or a carriage return. The patterns serve
 * both JavaScript and DuckDB.
 */
export const formulaStart = '^(?: *[-=+@]|[\\t\\r])';
/** Signed numbers and lone dashes start that way too, and are harmless. */
export const harmless = '^ *(?:[-+][$€£¥]?[0-9.,]*[0-9](?:[eE][-+]?[0-9]+)?%?|-+) *$';

const [starts, isHarmless] = [new RegExp(formulaStart), new RegExp(harmless)];

/** A leading apostrophe makes a spreadsheet show the cell as text. */
export const guarded = (cell: string): string => (starts.test(cell) && !isHarmless.test(cell) ? `'${cell}` : cell);

/** Comparing is far quicker than matching, and rules out every cell that starts with a letter or a digit. */
export const isFormula = (text: Sql): Sql => sql`((${text} < '0' OR (${text} >= '=' AND ${text} < 'A'))
  AND regexp_matches(${text}, ${formulaStart}) AND NOT regexp_matches(${text}, ${harmless}))`;

export const withGuard = (text: Sql): Sql => sql`CASE WHEN ${isFormula(text)} THEN '''' || ${text} ELSE ${text} END`;
