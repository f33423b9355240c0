import type { Dataset } from '@shared/datasets/dataset';
import { useValue } from './answers';
import { go, homeAmong, usePlace } from './navigation';
import { cachedAnswer, onAnswer, outdate, queriesOf } from './query-client';

const none: Dataset[] = [];

export const useDatasets = (): Dataset[] => useValue('datasets.list', {}) ?? none;

export const useListedDataset = (datasetId: string | null | undefined): Dataset | undefined =>
  useValue('datasets.list', {}, (datasets) => datasets.find(({ id }) => id === datasetId));

export const listedDatasets = (): Dataset[] => cachedAnswer('datasets.list', {}) ?? none;

export const goHome = (): void => go(homeAmong(listedDatasets()));

onAnswer('datasets.list', (datasets) => {
  const place = usePlace.getState();
  if (!place || (place.screen === 'dataset' && !datasets.some(({ id }) => id === place.id))) goHome();

  // The list is cheap and a dataset's detail is not, so the list tells which details have an old verdict.
  for (const { id: datasetId, verdict } of datasets) {
    const known = cachedAnswer('datasets.get', { datasetId });
    if (known && known.verdict.reason !== verdict.reason) void outdate(queriesOf('datasets.get', { datasetId })[0]!);
  }
});
