import { useEffect, useState } from 'react';
import { notifyFailure } from '../components/notify';
import { useDataset } from '../datasets/context';
import { runChecks } from './analyses';

/** Runs the open dataset's checks if their results are out of date. It is true until the run has ended. */
export function useFreshResults(): boolean {
  const { id, version, verdict } = useDataset();
  const stale = verdict.outOfDate ? version.analysis?.id : undefined;
  const [givenUp, setGivenUp] = useState<string>();
  useEffect(() => {
    if (!stale) return;
    runChecks(id).catch((error: unknown) => {
      setGivenUp(stale);
      notifyFailure(error, 'The results are out of date, and the checks did not run');
    });
  }, [id, stale]);
  return stale !== undefined && stale !== givenUp;
}
