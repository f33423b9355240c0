import type { CheckStatus } from '@shared/checks/check';
import type { RowFilter, RowQuery } from '@shared/rows/rows';
import { go } from './navigation';
import { storeById } from './store-by-id';

export type CheckSection = CheckStatus | 'suggested' | 'history';
export type ProblemSection = 'findings' | 'dismissed' | 'exact' | 'fuzzy';

/** Where the user left a dataset. */
export interface View {
  tab: string;
  query: RowQuery;
  /** The columns that are open on the Columns tab, the one opened last at the end. */
  openColumns: number[];
  checkSection: CheckSection;
  openChecks: string[];
  /** The analysis that was opened from the history. */
  openRun: string | null;
  problemSection: ProblemSection;
  /** Empty for all. */
  duplicateColumns: number[];
}

export const [useView, changeView, viewOf] = storeById<View>({
  tab: 'overview',
  query: { filters: [] },
  openColumns: [],
  checkSection: 'active',
  openChecks: [],
  openRun: null,
  problemSection: 'findings',
  duplicateColumns: [],
});

export function showDataset(datasetId: string, view: Partial<View>): void {
  changeView(datasetId, view);
  go({ screen: 'dataset', id: datasetId });
}

export const showRows = (datasetId: string, filter: RowFilter | RowFilter[] = [], analysisId?: string): void =>
  changeView(datasetId, { tab: 'rows', query: { analysisId, filters: [filter].flat() } });

export const showChecks = (datasetId: string, openChecks = viewOf(datasetId).openChecks): void =>
  changeView(datasetId, { tab: 'checks', checkSection: 'active', openRun: null, openChecks });

export const showDuplicates = (datasetId: string, duplicateColumns = viewOf(datasetId).duplicateColumns): void =>
  changeView(datasetId, { tab: 'problems', problemSection: 'exact', duplicateColumns });

export const namesChecks = ({ kind }: RowFilter): boolean => kind === 'failing' || kind === 'outcome';

export function forgetRun(datasetId: string, analysisId: string): void {
  const { filters, sort, analysisId: shown } = viewOf(datasetId).query;
  if (shown === analysisId)
    changeView(datasetId, { query: { filters: filters.filter((filter) => !namesChecks(filter)), sort } });
}

export const showColumn = (datasetId: string, column: number): void =>
  changeView(datasetId, { tab: 'columns', openColumns: [column] });

export const columnOf = (filter: RowFilter): number | undefined => ('column' in filter ? filter.column : undefined);
