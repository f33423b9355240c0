import { create } from 'zustand';

/** `id` names the dataset, datastore, import, rule or run that the screen shows. */
export interface Place {
  screen: 'welcome' | 'dataset' | 'datastore' | 'import' | 'rules' | 'pipelines' | 'activity' | 'settings';
  id?: string;
}

const lastDatasetKey = 'last-dataset';

/** `null` until the datasets are known. */
export const usePlace = create<Place | null>(() => null);

export function go(place: Place): void {
  usePlace.setState(place, true);
  if (place.screen === 'dataset' && place.id) localStorage.setItem(lastDatasetKey, place.id);
}

/** Without an `id`, `b` stands for all of its screen. */
export const samePlace = (a: Place | null, b: Place): boolean =>
  a?.screen === b.screen && (b.id === undefined || a.id === b.id);

/** The dataset that was open last, or else the first, or else the welcome screen. */
export function homeAmong(datasets: { id: string }[]): Place {
  const last = localStorage.getItem(lastDatasetKey);
  const dataset = datasets.find(({ id }) => id === last) ?? datasets[0];
  return dataset ? { screen: 'dataset', id: dataset.id } : { screen: 'welcome' };
}
