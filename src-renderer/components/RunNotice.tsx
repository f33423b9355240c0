import { Button } from '@mantine/core';
import { CircleStop } from 'lucide-react';
import { JobProgress } from './JobProgress';
import { EmptyNotice, FailureNotice, LoadingNotice } from './Notice';
import { useJob } from '../state/jobs';
import type { Run } from '../state/runs';
import classes from './components.module.css';

/** Stands in for a result while it is worked out, or when it could not be. */
export function RunNotice({ run, doing, failed }: { run: Run; doing: string; failed: string }) {
  const { jobId, failure, retry } = run;
  const job = useJob(jobId);
  if (failure?.code === 'cancelled')
    return (
      <EmptyNotice icon={CircleStop} title="Cancelled">
        <Button onClick={retry}>Start again</Button>
      </EmptyNotice>
    );
  // The same input would be refused again.
  if (failure)
    return (
      <FailureNotice
        title={failed}
        message={failure.message}
        onRetry={failure.code === 'invalid_input' ? undefined : retry}
      />
    );
  if (!job) return <LoadingNotice label={doing} />;
  return (
    <div className={classes.running} role="status" aria-label={doing}>
      <h2>{doing}</h2>
      <JobProgress job={job} />
    </div>
  );
}
