import { escapeRegex } from '../../sql/sql';
import type { Layout } from './layout';

/** Matches a record that DuckDB reads exactly as it stands: the right number of well-quoted cells. */
function regularRecord({ width, padding, delimiter, quote, escape, skipSpaces }: Layout, inQuotes: string): string {
  const mark = escapeRegex(delimiter);
  const never = `\\ufffd${escape === 'backslash' ? '\\\\' : ''}`;
  const plain = `${skipSpaces ? '(?! )' : ''}[^${mark}${quote || '"'}\\r\\n${never}]*`;
  const inner = `[^${quote}${inQuotes}${never}]*`;
  const doubled = escape === 'doubled' ? `(?:${quote}${quote}${inner})*` : '';
  const cell = quote ? `(?:${plain}|${quote}${inner}${doubled}${quote})` : plain;
  const run = skipSpaces && delimiter === ' ' ? '(?!.*  )' : '';
  return `${run}(?:${cell}${mark}){${width - padding - 1}}${cell}${mark.repeat(padding)}`;
}

export const regularRow = (layout: Layout): RegExp => new RegExp(`^${regularRecord(layout, '')}$`);

/** Matches a regular row on one line, with its line end, that can be neither a note nor the header again. */
export function quickRow(layout: Layout, headerText?: string): RegExp {
  const { width, margin, delimiter, quote, newline } = layout;
  const mark = escapeRegex(delimiter);
  const end = newline === '\r' ? '\\r(?=[^\\n])' : newline;
  // The longest first cell is passed over at once, or a row without a quote would be tried at every length.
  const firstCell = width === 1 ? '' : `(?:${quote && `${quote}.*?${quote}(?=${mark})|`}[^${mark}\\r\\n]*)`;
  const indent = margin > 0 ? `(?:(?:${quote}${quote})?${mark}){0,${margin}}` : '';
  const sparse = `${indent}${firstCell}${width === 1 ? '' : mark}[ \\t${mark}${quote}]*[\\r\\n]`;
  const headerEnd = headerText !== undefined && headerText.length < 2000 ? '[\\r\\n]' : '';
  const header = headerText === undefined ? '(?!)' : escapeRegex(headerText.slice(0, 2000)) + headerEnd;
  return new RegExp(`(?!${sparse}|\\ufeff?${header})${regularRecord(layout, '\\r\\n')}${end}`, 'y');
}

/** Matches a line of nothing but delimiters, and captures its text and its line end. */
export const emptyRow = ({ delimiter }: Layout): RegExp => new RegExp(`(${escapeRegex(delimiter)}*)(\\r?\\n)`, 'y');
