import type { Bin, ColumnType, Scalar } from '@shared/profile';
import { shorten } from '@shared/wording';
import { groupDigits } from './numbers';

export const formatValue = (value: Scalar, type: ColumnType): string =>
  type === 'datetime' ? String(value).replace(/(?<=^\d{4}-\d\d-\d\d)T/, ' ') : String(value);

export { shorten };

export const quoted = (text: string): string => `“${shorten(text, 60)}”`;

export const formatEdge = (edge: Bin['from'], type: ColumnType): string =>
  type === 'date' || type === 'datetime'
    ? formatValue(edge, type)
        .replace(/( \d\d:\d\d):00Z?$/, '$1')
        .replace(/ 00:00$/, '')
    : groupDigits(String(edge));

export function formatBin({ from, to }: Bin, type: ColumnType): string {
  const start = formatEdge(from, type);
  if (type === 'integer' && Number.isSafeInteger(from) && typeof to === 'number' && Number.isSafeInteger(to)) {
    return to - 1 === from ? start : `${start} to ${formatEdge(to - 1, type)}`;
  }
  return `${start} to ${type === 'date' || type === 'datetime' ? 'before' : 'under'} ${formatEdge(to, type)}`;
}
