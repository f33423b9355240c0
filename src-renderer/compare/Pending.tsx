import { JobProgress } from '../components/JobProgress';
import { LinkButton } from '../components/LinkButton';
import { useJob } from '../state/jobs';
import type { Run } from '../state/runs';

/** What stands in for a comparison that is being made, or could not be. */
export function Pending({ run }: { run?: Run }) {
  const job = useJob(run?.jobId);
  if (job) return <JobProgress job={job} />;
  if (!run?.failure) return <p className="muted">Comparing…</p>;
  return (
    <p role="alert">
      The comparison was not made. {run.failure.message} <LinkButton onClick={run.retry}>Try again</LinkButton>
    </p>
  );
}
