import type { RowQuery } from '@shared/rows/rows';
import { useCallback, useMemo } from 'react';
import { useDataset } from '../datasets/context';
import { changeView, namesChecks, useView } from '../state/views';

/** What the Rows tab shows. It follows the latest run, unless a filter names the checks of an earlier one. */
export function useRowQuery(): { query: RowQuery; setQuery: (query: RowQuery) => void } {
  const { id, version } = useDataset();
  const view = useView(id);
  const analysisId = view.query.filters.some(namesChecks) ? view.query.analysisId : version.analysis?.id;
  return {
    query: useMemo(() => ({ ...view.query, analysisId }), [view.query, analysisId]),
    setQuery: useCallback((query) => changeView(id, { query: { ...query, analysisId } }), [id, analysisId]),
  };
}
