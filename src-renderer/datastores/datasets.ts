import type { Dataset } from '@shared/datasets/dataset';
import { useDatasets } from '../state/workspace';

/** Null gives the imported ones. */
export const useDatasetsOf = (id: number | null): Dataset[] =>
  useDatasets().filter(({ datastoreId }) => datastoreId === id);

export const tagsOf = (datasets: Dataset[]): string[] =>
  [...new Map(datasets.flatMap(({ tags }) => tags.map((tag) => [tag.toLowerCase(), tag] as const))).values()].sort();
