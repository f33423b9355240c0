import type { RowFilter } from '@shared/rows/rows';
import { useAnswer } from '../state/answers';
import type { Found } from './results';

export interface Cleansed {
  column: number;
  before: string;
  after: string;
}

/** The cells that a check would change, in the first few rows that pass a filter. */
export function useCleansed({ analysis, index, result }: Found, filter: RowFilter, limit: number): Cleansed[] {
  const pairs = result.outputs.flatMap(({ name, replaces }) => (replaces === null ? [] : { name, column: replaces }));
  const { value, stale } = useAnswer('exports.preview', {
    datasetId: analysis.datasetId,
    query: { analysisId: analysis.id, filters: [filter] },
    columns: pairs.flatMap(({ name, column }, at) => [
      { column, alias: `before ${at}` },
      { check: index, field: name, alias: `after ${at}` },
    ]),
    options: { guardFormulas: false },
    limit,
  });
  if (stale || !value) return [];
  return value.rows
    .flatMap((cells) => pairs.map(({ column }, at) => ({ column, before: cells[2 * at]!, after: cells[2 * at + 1]! })))
    .filter(({ before, after }) => before !== after);
}
