import { sql, type Sql } from '../sql/sql';

// The patterns serve both JavaScript and DuckDB.

const blank = '[ \\t\\r\\n]*';
/** What makes a spreadsheet take a cell for a formula. Some take the full-width forms too. */
const formulaStart = `^${blank}[-=+@－＝＋＠]`;

/** Those of most scripts. DuckDB would take milliseconds, for each column, to compile `\p{L}`. */
const letters = 'A-Za-z\u00b5-\u1fff\u3041-\ud7a3';
const space = ' \u00a0\u202f';
/** Without a letter or a colon, as in `A1` and `1:9`, there is no function, name or reference. */
const figures = `[-+*/().,'’%‰\\p{Sc}0-9${space}]*`;
/** `USD5` is a cell and `NOW (` a call, but a word and then a number, as in `-USD 5`, is neither. */
const currency = `[${letters}]{1,3}[.\\p{Sc}]?[${space}][0-9]`;
/** Nor is what follows a number with no operator between them: an exponent, a phone's extension, or a unit. */
const ending = `[0-9][${space}]?(?:[eE][-+]?[0-9]+%?|(?:[xX#]|[eE]xt\\.?) ?[0-9]+|[${letters}°][${letters}\\p{Sc}°²³./ ]*)`;
/** Amounts, phone numbers and dashes start with a sign too, and can call nothing and refer to nothing. */
const harmless = `^${blank}[-+－＋](?:(?:${currency})?${figures}(?:${ending})?|${currency}|[iI]nf(?:inity)?|INF)${blank}$`;
/** No amount is longer, and on a long cell JavaScript takes quadratic time over `harmless`. */
const harmlessBytes = 1000;

const [starts, isHarmless] = [new RegExp(formulaStart), new RegExp(harmless, 'u')];

/** A leading apostrophe makes a spreadsheet show the cell as text. */
export const guarded = (cell: string): string =>
  starts.test(cell) && (Buffer.byteLength(cell) > harmlessBytes || !isHarmless.test(cell)) ? `'${cell}` : cell;

/** Comparing is far quicker than matching, and rules out every cell that starts with a letter or a digit. */
export const isFormula = (
  text: Sql,
): Sql => sql`((${text} < '0' OR (${text} >= '=' AND ${text} < 'A') OR ${text} >= '＋')
  AND regexp_matches(${text}, ${formulaStart})
  AND (strlen(${text}) > ${harmlessBytes} OR NOT regexp_matches(${text}, ${harmless})))`;

export const withGuard = (text: Sql): Sql => sql`CASE WHEN ${isFormula(text)} THEN '''' || ${text} ELSE ${text} END`;
