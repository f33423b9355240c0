import type { Bin, ColumnType } from '@shared/columns/profile';
import { formatEdge } from '@shared/wording';

export function formatBin({ from, to }: Bin, type: ColumnType): string {
  const start = formatEdge(from, type);
  if (type === 'integer' && Number.isSafeInteger(from) && typeof to === 'number' && Number.isSafeInteger(to)) {
    return to - 1 === from ? start : `${start} to ${formatEdge(to - 1, type)}`;
  }
  return `${start} to ${type === 'date' || type === 'datetime' ? 'before' : 'under'} ${formatEdge(to, type)}`;
}
