import type { Datastore } from '@shared/datastores/datastore';
import { create } from 'zustand';
import { useValue } from '../state/answers';
import type { Place } from '../state/navigation';

export const importedName = 'Imported files';

/** By name. */
export const useDatastores = (): Datastore[] => useValue('datastores.list', {}) ?? [];

/** Null stands for the imported files. */
export const placeOfDatastore = (datastoreId: number | null): Place => ({
  screen: 'datastore',
  id: String(datastoreId ?? 'imported'),
});

export const useAdding = create(() => false);

export const addDatastore = (): void => useAdding.setState(true);
