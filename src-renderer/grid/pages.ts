import { toFailure, type Failure } from '@shared/errors';
import type { CellFault, PageRow, RowQuery } from '@shared/rows/rows';
import { useQueries } from '@tanstack/react-query';
import pLimit from 'p-limit';
import { useMemo, useState } from 'react';
import { queuedQuery, useAnswer, useRevision } from '../state/answers';
import { onAnswer, queriesOf, queryClient } from '../state/query-client';
import type { Block, Cell } from './selection';
import { indexesOf, type Span } from './viewport';

export interface RowSource {
  datasetId: string;
  query: RowQuery;
}

export interface LoadedCell {
  /** The row's number in the file. */
  row: number;
  text: string;
  faults: CellFault[];
  /** The checks that the whole row fails. */
  failures: PageRow['failures'];
}

export interface RowCount {
  /** `null` until the first page has come. */
  total: number | null;
  failure?: Failure;
  retry: () => void;
}

const pageRows = 150;
const pageColumns = 50;
const keptPages = 40;
const rowsAhead = 40;

// Dragging the scroll bar passes hundreds of pages, so their number is bounded as well as their age.
onAnswer('rows.page', () => {
  const unseen = queriesOf('rows.page').filter((query) => query.state.data && query.getObserversCount() === 0);
  for (const query of unseen.slice(0, -keptPages)) queryClient.getQueryCache().remove(query);
});

const pageInput = (source: RowSource, columnCount: number, down: number, across: number) => ({
  ...source,
  offset: down * pageRows,
  limit: pageRows,
  columns: { start: across * pageColumns, end: Math.min(columnCount, (across + 1) * pageColumns) },
});

const placeOf = ({ row, column }: Cell) => [Math.floor(row / pageRows), Math.floor(column / pageColumns)];

const pagesCovering = ({ start, end }: Span, size: number) =>
  indexesOf({ start: Math.floor(start / size), end: Math.floor(Math.max(start, end - 1) / size) + 1 });

/** The first page tells how many rows there are. */
export function useRowCount(source: RowSource, columnCount: number): RowCount {
  const { value, stale, failure, retry } = useAnswer('rows.page', pageInput(source, columnCount, 0, 0));
  return stale ? { total: null, retry } : { total: value?.total ?? null, failure, retry };
}

/**
 * Fetches the pages in view and then those near it, one at a time. A page that is scrolled past is never asked for.
 * The page of the `active` cell stays loaded wherever the view is.
 */
export function usePages(
  source: RowSource,
  columnCount: number,
  total: number,
  { rows, columns }: Block,
  active?: Cell,
) {
  const [queue] = useState(() => pLimit(1));
  const revision = useRevision('rows.page', source);
  const near = { start: Math.max(0, rows.start - rowsAhead), end: Math.min(total, rows.end + rowsAhead) };
  const downs = total === 0 ? [] : new Set([...pagesCovering(rows, pageRows), ...pagesCovering(near, pageRows)]);
  const places = [...downs].flatMap((down) => pagesCovering(columns, pageColumns).map((across) => [down, across]));
  const indexOf = (place: number[]) => places.findIndex(([down, across]) => down === place[0] && across === place[1]);
  if (active && total > 0 && indexOf(placeOf(active)) < 0) places.push(placeOf(active));

  // A filter can list 100,000 rows, which is too many to hash at each frame of a scroll.
  const wanted = JSON.stringify(places);
  const queries = useMemo(
    () =>
      (JSON.parse(wanted) as [number, number][]).map(([down, across]) =>
        queuedQuery(queue, 'rows.page', pageInput(source, columnCount, down, across), revision),
      ),
    [wanted, queue, source, columnCount, revision],
  );
  const pages = useQueries({ queries });
  const failed = pages.filter(({ error }) => error);

  function cell(row: number, column: number): LoadedCell | undefined {
    const found = pages[indexOf(placeOf({ row, column }))]?.data?.rows[row % pageRows];
    if (!found) return undefined;
    const faults = found.faults.filter((fault) => fault.column === column);
    return { row: found.row, text: found.cells[column % pageColumns] ?? '', faults, failures: found.failures };
  }

  return {
    cell,
    failure: failed[0] && toFailure(failed[0].error),
    retry: () => failed.forEach(({ refetch }) => void refetch()),
  };
}
