import type { DatasetDetail } from '@shared/datasets/dataset';
import { AssayError, toFailure } from '@shared/errors';
import type { Job } from '@shared/activity/job';
import { useEffect } from 'react';
import { create } from 'zustand';
import { useDataset } from '../datasets/context';
import type { Run } from '../state/runs';
import { completion } from '../state/jobs';
import { cachedAnswer } from '../state/query-client';

/** What a search holds for: a version, as its columns are read. */
export const stampOf = ({ version, profile }: DatasetDetail): string =>
  JSON.stringify([version.id, profile.variables.map(({ reading }) => reading)]);

interface State<Found> {
  stamp: string;
  found?: Found;
  run: Run;
}

/** A search that starts when first shown, unless its result is stored. It outlives the tab, as its job does. */
export function defineSearch<Found>(
  stored: (datasetId: string) => Promise<Found | null>,
  find: (datasetId: string) => Promise<Job>,
) {
  const useStates = create<Record<string, State<Found> | undefined>>(() => ({}));

  async function load(datasetId: string, stamp: string, start = find, anew = false): Promise<void> {
    const retry = () => void load(datasetId, stamp, start, anew);
    const current = () => useStates.getState()[datasetId]?.run.retry === retry;
    const set = (run: Partial<Run>, found?: Found) =>
      useStates.setState({ [datasetId]: { stamp, found, run: { ...run, retry } } });
    set({});
    try {
      let found = anew ? null : await stored(datasetId);
      if (!found && current()) {
        const job = await start(datasetId);
        if (current()) set({ jobId: job.id });
        await completion(job);
        found = await stored(datasetId);
      }
      if (!current()) return;
      // What is stored is that of the version in use, which may be another by now.
      const now = cachedAnswer('datasets.get', { datasetId });
      if (!now || stampOf(now) !== stamp) return useStates.setState({ [datasetId]: undefined });
      if (!found) throw new AssayError('conflict', 'The dataset changed during the search.');
      set({}, found);
    } catch (error) {
      if (current()) set({ failure: toFailure(error) });
    }
  }

  /** Without `wanted`, it gives what is known and starts nothing. */
  function useSearch(wanted = true): { found?: Found; run: Run } {
    const dataset = useDataset();
    const { id } = dataset;
    const stamp = stampOf(dataset);
    const state = useStates((states) => states[id]);
    useEffect(() => {
      if (wanted && useStates.getState()[id]?.stamp !== stamp) void load(id, stamp);
    }, [id, stamp, wanted]);
    return state?.stamp === stamp ? state : { run: { retry: () => void load(id, stamp) } };
  }

  function amend(datasetId: string, change: (found: Found) => Found): void {
    const state = useStates.getState()[datasetId];
    if (state?.found) useStates.setState({ [datasetId]: { ...state, found: change(state.found) } });
  }

  /** Searches in another way, whatever is stored. */
  const restart = (dataset: DatasetDetail, start: typeof find): void =>
    void load(dataset.id, stampOf(dataset), start, true);

  return { useSearch, amend, restart };
}
