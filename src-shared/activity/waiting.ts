import type { Call, Input, Output, ProcedureName } from '../procedures';
import { resultOf, type Job } from './job';

type JobProcedure = { [Name in ProcedureName]: Output<Name> extends Job ? Name : never }[ProcedureName];
export type RunJob = <Name extends JobProcedure>(name: Name, input: Input<Name>) => Promise<Job>;

/** Waits for a job, and throws what stopped it. */
export async function finished(call: Call, { id }: Pick<Job, 'id'>): Promise<Job> {
  const job = await call('jobs.wait', { jobId: id });
  resultOf(job);
  return job;
}

/** Starts a job and waits for it. */
export const runJob = async <Name extends JobProcedure>(call: Call, name: Name, input: Input<Name>): Promise<Job> =>
  finished(call, (await call(name, input)) as Job);
