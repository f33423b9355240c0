import type { RowFilter, RowQuery } from '@shared/rows/rows';

export const isSearch = (filter: RowFilter): filter is RowFilter & { kind: 'contains' } =>
  filter.kind === 'contains' && filter.column === undefined;

export const searchOf = ({ filters }: RowQuery): string => filters.find(isSearch)?.text ?? '';

export function withSearch(query: RowQuery, text: string): RowQuery {
  const others = query.filters.filter((filter) => !isSearch(filter));
  return { ...query, filters: text ? [...others, { kind: 'contains', text }] : others };
}

export const withoutFilter = (query: RowQuery, filter: RowFilter): RowQuery => ({
  ...query,
  filters: query.filters.filter((other) => other !== filter),
});

export function withFilter(query: RowQuery, filter: RowFilter): RowQuery {
  const others = query.filters.filter((other) => JSON.stringify(other) !== JSON.stringify(filter));
  return { ...query, filters: [...others, filter] };
}

/** Ascending, then descending, then the file's order again. */
export function withNextSort({ filters, sort }: RowQuery, column: number): RowQuery {
  if (sort?.column !== column) return { filters, sort: { column, descending: false } };
  return sort.descending ? { filters } : { filters, sort: { column, descending: true } };
}
