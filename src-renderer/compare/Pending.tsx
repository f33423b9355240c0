import { JobProgress } from '../components/JobProgress';
import type { Compared } from './state';

/** What stands in for a comparison that is being made, or could not be. */
export function Pending({ compared: { job, failure, run } }: { compared: Compared }) {
  if (job) return <JobProgress job={job} />;
  if (!failure) return <p className="muted">Comparing…</p>;
  return (
    <p role="alert">
      The comparison was not made. {failure.message}{' '}
      <button type="button" className="link" onClick={() => run()}>
        Try again
      </button>
    </p>
  );
}
