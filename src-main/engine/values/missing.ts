import type { Reading } from '@shared/columns/profile';
import { escapeRegex, matches, sql, type Sql } from '../sql/sql';

/** White space, spelled out because `\s` means less to RE2 than to JavaScript. */
export const space = '[ \\t\\r\\n\u00a0\u2000-\u200b\u202f\u3000]';

/** What people and programs write for "no value". Among numbers, dates or booleans any of them means just that. */
export const markerPattern =
  '#?n(?: ?/ ?)?a|n\\. ?a\\.?|nan|nat|null|none|nil|missing|undefined|<na>|\\(null\\)|\\\\n|-{1,3}|[–—?.]';

/** No two runs of spaces adjoin in it, or JavaScript would take quadratic time over a long one. */
const blankOr = (words: string) => `${space}*${words ? `(?:(?:${words})${space}*)?` : ''}`;

/** The markers that are not words, names or codes, and so cannot be values of a text column either. */
export const unmistakable = [
  'null',
  'NULL',
  '(null)',
  'N/A',
  'n/a',
  'N.A.',
  'n.a.',
  '#N/A',
  'NaN',
  'nan',
  '<NA>',
  '\\N',
];

/** `NA` is Namibia, or North America, where the column's other values are short codes in capitals. */
export const isMissingInText = (marker: string, amongCodes: boolean): boolean =>
  unmistakable.includes(marker) || /^(#n|n ?[/.] ?)a/i.test(marker) || (marker === 'NA' && !amongCodes);

const placeholder = new RegExp(`^${blankOr(markerPattern)}$`, 'i');

/** Whether a text is missing wherever a word cannot be a value: among numbers, phone numbers or country codes. */
export const isPlaceholder = (text: string): boolean => placeholder.test(text);

export const couldBeMarker = (text: Sql): Sql => matches(text, `(?i)${blankOr(markerPattern)}`);

export const trimmed = (text: Sql): Sql => sql`regexp_replace(${text}, ${`^${space}+|${space}+$`}, '', 'g')`;

/** What a filled cell must be, in full, to be missing. It serves both JavaScript and DuckDB. */
export const missingPattern = ({ markers }: Reading): string => blankOr(markers.map(escapeRegex).join('|'));

export function isMissing(text: Sql, reading: Reading): Sql {
  return reading.plain ? sql`(${text} IS NULL)` : sql`(${text} IS NULL OR ${matches(text, missingPattern(reading))})`;
}
