import type { Variable } from '@shared/columns/profile';
import type { DatasetDetail } from '@shared/datasets/dataset';
import type { RowFilter } from '@shared/rows/rows';
import type { View } from '../state/views';

const isSame = (a: unknown, b: unknown) => JSON.stringify(a) === JSON.stringify(b);

/** Filters that pick rows by their numbers, or by a result that was worked out for one version. */
const ofOneVersion = new Set<RowFilter['kind']>(['rows', 'span', 'region', 'cluster', 'failing', 'outcome']);

/** What a filter needs to be unchanged in its column, beside the name. */
const needs: Partial<Record<RowFilter['kind'], keyof Variable>> = {
  equals: 'type',
  range: 'type',
  bin: 'histogram',
  rare: 'rareValues',
};

/**
 * What still makes sense of a view after a step, a delivery or a new reading. A view has columns by index, so each is
 * found again by its name. A query that is unchanged keeps its identity, and so the grid keeps its scroll.
 */
export function carryView(view: View, before: DatasetDetail, after: DatasetDetail): Partial<View> {
  const indexes = new Map(after.profile.variables.map(({ name }, index) => [name, index]));

  /** The column's new index in a list of one, or an empty list. */
  function follow(column: number, part: keyof Variable = 'name'): number[] {
    const old = before.profile.variables[column]!;
    const index = indexes.get(old.name);
    return index !== undefined && isSame(old[part], after.profile.variables[index]![part]) ? [index] : [];
  }
  const followAll = (columns: number[]) => columns.flatMap((column) => follow(column));

  function carry(filter: RowFilter): RowFilter[] {
    if (ofOneVersion.has(filter.kind)) return before.version.id === after.version.id ? [filter] : [];
    if ('column' in filter && filter.column !== undefined)
      return follow(filter.column, needs[filter.kind]).map((column) => ({ ...filter, column }));
    if (!('columns' in filter) || !filter.columns) return [filter];
    const columns = followAll(filter.columns);
    return columns.length === filter.columns.length ? [{ ...filter, columns }] : [];
  }

  const { filters, sort } = view.query;
  const query = {
    ...view.query,
    filters: filters.flatMap(carry),
    sort: sort && follow(sort.column).map((column) => ({ ...sort, column }))[0],
  };
  return {
    query: isSame(query, view.query) ? view.query : query,
    openColumns: followAll(view.openColumns),
    duplicateColumns: followAll(view.duplicateColumns),
  };
}
