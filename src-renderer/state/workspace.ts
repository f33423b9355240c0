import type { Dataset } from '@shared/datasets/dataset';
import { toFailure, type Failure } from '@shared/errors';
import type { Output } from '@shared/procedures';
import { create } from 'zustand';
import { call } from '../transport';
import { loadDatastores } from './datastores';
import { loadJobs } from './jobs';
import { go, homeAmong, usePlace } from './navigation';
import { loadNotifications } from './notifications';
import { loadRunning } from './operations';

interface Workspace {
  status: Output<'workspace.status'> | null;
  datasets: Dataset[] | null;
  warnings: string[];
  failure: Failure | null;
}

export const useWorkspace = create<Workspace>(() => ({ status: null, datasets: null, warnings: [], failure: null }));

export async function loadWorkspace(): Promise<void> {
  useWorkspace.setState({ failure: null });
  try {
    const [status] = await Promise.all([
      call('workspace.status', {}),
      loadDatasets(),
      loadJobs(),
      loadNotifications(),
      loadDatastores(),
      loadRunning(),
    ]);
    useWorkspace.setState({ status, warnings: status.warnings });
  } catch (error) {
    useWorkspace.setState({ failure: toFailure(error) });
  }
}

export async function loadDatasets(): Promise<Dataset[]> {
  const datasets = await call('datasets.list', {});
  useWorkspace.setState({ datasets });
  const place = usePlace.getState();
  if (!place || (place.screen === 'dataset' && !datasets.some(({ id }) => id === place.id))) goHome();
  return datasets;
}

export const goHome = (): void => go(homeAmong(useWorkspace.getState().datasets ?? []));

export const dismissWarning = (warning: string): void =>
  useWorkspace.setState(({ warnings }) => ({ warnings: warnings.filter((other) => other !== warning) }));
