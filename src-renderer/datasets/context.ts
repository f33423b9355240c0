import type { DatasetDetail } from '@shared/datasets/dataset';
import { createContext, use } from 'react';

export const DatasetContext = createContext<DatasetDetail | null>(null);

/** The dataset whose tab is being shown. */
export function useDataset(): DatasetDetail {
  const dataset = use(DatasetContext);
  if (!dataset) throw new Error('There is no dataset here.');
  return dataset;
}
