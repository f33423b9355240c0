import type { RowFilter, RowQuery } from '@shared/rows';
import { create } from 'zustand';

/** Where the user left a dataset. */
export interface View {
  tab: string;
  query: RowQuery;
  /** The columns that are open on the Columns tab, the one opened last at the end. */
  openColumns: number[];
}

export const freshView: View = { tab: 'overview', query: { filters: [] }, openColumns: [] };

const useViews = create<Record<string, View>>(() => ({}));

export const useView = (datasetId: string): View => useViews((views) => views[datasetId] ?? freshView);

export const viewOf = (datasetId: string): View => useViews.getState()[datasetId] ?? freshView;

export const changeView = (datasetId: string, change: Partial<View>): void =>
  useViews.setState({ [datasetId]: { ...viewOf(datasetId), ...change } });

export const showRows = (datasetId: string, filter?: RowFilter): void =>
  changeView(datasetId, { tab: 'rows', query: { filters: filter ? [filter] : [] } });

export const showColumn = (datasetId: string, column: number): void =>
  changeView(datasetId, { tab: 'columns', openColumns: [column] });

export const columnOf = (filter: RowFilter): number | undefined => ('column' in filter ? filter.column : undefined);
