import type { DatasetDetail } from '@shared/datasets/dataset';
import type { RowFilter } from '@shared/rows/rows';
import type { View } from '../state/views';

/** As much of a dataset as a view refers to. */
export const outlineOf = ({ version, profile }: DatasetDetail) => ({
  versionId: version.id,
  columns: profile.variables.map(({ name, type, histogram, rareValues }) => ({ name, type, histogram, rareValues })),
});

export type Outline = ReturnType<typeof outlineOf>;
type Part = keyof Outline['columns'][number];

const isSame = (a: unknown, b: unknown) => JSON.stringify(a) === JSON.stringify(b);

/** Filters that pick rows by their numbers, or by a result that was worked out for one version. */
const ofOneVersion = new Set<RowFilter['kind']>(['rows', 'span', 'region', 'cluster', 'failing', 'outcome']);

/** What a filter needs to be unchanged in its column, beside the name. */
const needs: Partial<Record<RowFilter['kind'], Part>> = {
  equals: 'type',
  range: 'type',
  bin: 'histogram',
  rare: 'rareValues',
};

/**
 * What still makes sense of a view after a step, a delivery or a new reading. A view has columns by index, so each is
 * found again by its name. A query that is unchanged keeps its identity, and so the grid keeps its scroll.
 */
export function carryView(view: View, before: Outline, after: Outline): Partial<View> {
  const indexes = new Map(after.columns.map(({ name }, index) => [name, index]));

  /** The column's new index in a list of one, or an empty list. */
  function follow(column: number, part: Part = 'name'): number[] {
    const old = before.columns[column]!;
    const index = indexes.get(old.name);
    return index !== undefined && isSame(old[part], after.columns[index]![part]) ? [index] : [];
  }
  const followAll = (columns: number[]) => columns.flatMap((column) => follow(column));

  function carry(filter: RowFilter): RowFilter[] {
    if (ofOneVersion.has(filter.kind)) return before.versionId === after.versionId ? [filter] : [];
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
