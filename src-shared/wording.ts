import type { Bin, ColumnType, Scalar } from './columns/profile';

/** Groups digits the same way on every machine, so that messages and stored notes do not depend on the locale. */
export const formatCount = (count: number): string => String(count).replace(/\B(?=(\d{3})+$)/g, ',');

/** `counted(2, 'row')` is "2 rows". */
export const counted = (count: number, one: string, many = `${one}s`): string =>
  `${formatCount(count)} ${count === 1 ? one : many}`;

/** A share from 0 to 1 as a percentage that reads 0% or 100% only when it is exactly that. */
export function formatShare(share: number): string {
  if (share > 0 && share < 0.001) return '<0.1%';
  if (share < 1 && share > 0.999) return '>99.9%';
  return `${Number((share * 100).toFixed(1))}%`;
}

/** A score from 0 to 100, cut rather than rounded, so that only a faultless table shows 100. */
export const formatScore = (score: number): string => String(Math.floor(score * 10 + 1e-9) / 10);

/** Two decimals or six significant digits, whichever is more. */
export const roundStatistic = (value: number): number =>
  Number(Math.abs(value) >= 1e4 ? value.toFixed(2) : value.toPrecision(6));

export const shorten = (text: string, length: number): string =>
  text.length > length ? `${text.slice(0, length).replace(/[\ud800-\udbff]$/, '')}…` : text;

export const quoted = (text: string): string => `“${shorten(text, 60)}”`;

/** Takes text, so that an integer past 2^53 keeps every digit. Four digits stay together, as in a year. */
export const groupDigits = (digits: string): string =>
  digits.replace(/^-?\d{5,}/, (whole) => whole.replace(/\B(?=(\d{3})+$)/g, ','));

export const formatValue = (value: Scalar, type: ColumnType): string =>
  type === 'datetime' ? String(value).replace(/(?<=^\d{4}-\d\d-\d\d)T/, ' ') : String(value);

export const formatEdge = (edge: Bin['from'], type: ColumnType): string =>
  type === 'date' || type === 'datetime'
    ? formatValue(edge, type)
        .replace(/( \d\d:\d\d):00Z?$/, '$1')
        .replace(/ 00:00$/, '')
    : groupDigits(String(edge));
