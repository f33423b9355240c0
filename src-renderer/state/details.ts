import type { DatasetDetail } from '@shared/datasets/dataset';
import { toFailure, type Failure } from '@shared/errors';
import type { RowFilter } from '@shared/rows/rows';
import { create } from 'zustand';
import { call } from '../transport';
import { changeView, columnOf, freshView, viewOf } from './views';

export const useDetails = create<Record<string, { detail?: DatasetDetail; failure?: Failure } | undefined>>(() => ({}));

export async function loadDetail(datasetId: string): Promise<void> {
  try {
    const detail = await call('datasets.get', { datasetId });
    const before = useDetails.getState()[datasetId]?.detail;
    if (before) dropStaleView(before, detail);
    useDetails.setState({ [datasetId]: { detail } });
  } catch (error) {
    useDetails.setState({ [datasetId]: { failure: toFailure(error) } });
  }
}

export const forgetDetail = (datasetId: string): void => useDetails.setState({ [datasetId]: undefined });

const differ = (a: unknown, b: unknown) => JSON.stringify(a) !== JSON.stringify(b);

/** Filters name columns and bins by position, so they do not outlive the version or the reading that they were made for. */
function dropStaleView(before: DatasetDetail, after: DatasetDetail): void {
  const { tab, query, checkSection, openRun, problemSection } = viewOf(after.id);
  if (before.version.id !== after.version.id) {
    changeView(after.id, { ...freshView, tab, checkSection, openRun, problemSection });
  } else if (differ(before.columnSettings, after.columnSettings)) {
    const holds = (filter: RowFilter) => {
      const column = columnOf(filter);
      if (column === undefined) return true;
      return !differ(before.profile.variables[column]?.reading, after.profile.variables[column]?.reading);
    };
    changeView(after.id, { query: { ...query, filters: query.filters.filter(holds) } });
  }
}
