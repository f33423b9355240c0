import type { Variable } from '@shared/columns/profile';
import { useAnswer } from '../state/answers';
import { useDatasets } from '../state/workspace';

/** The columns of a dataset, given by its id or its name. Empty until they have come. */
export function useVariables(dataset: unknown): Variable[] {
  const found = useDatasets().find(({ id, name }) => id === dataset || name === dataset);
  const { value, stale } = useAnswer('datasets.get', found ? { datasetId: found.id } : null);
  return (!stale && value?.profile.variables) || [];
}

export const namesOf = (named: { name: string }[] | null): string[] => named?.map(({ name }) => name) ?? [];
