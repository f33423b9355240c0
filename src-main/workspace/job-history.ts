import type { Job } from '@shared/activity/job';
import type { ParsedInput } from '@shared/procedures';
import type { Catalog, Run } from './catalog';

export type JobMatch = ParsedInput<'jobs.last'>['match'];

export function saveJob(run: Run, job: Job, operationId: number | null = null): void {
  run(
    'INSERT INTO jobs (id, status, job, operationId) VALUES (?1, ?2, ?3, ?4) ON CONFLICT (id) DO UPDATE SET status = ?2, job = ?3',
    ...[job.id, job.status, JSON.stringify(job), operationId],
  );
}

/** The catalog's jobs. */
export class JobHistory {
  constructor(private readonly catalog: Catalog) {}

  save(...jobs: Job[]): Promise<void> {
    return this.catalog.write((run) => jobs.forEach((job) => saveJob(run, job)));
  }

  last(match: JobMatch): Job | undefined {
    if ('jobId' in match) return this.select('WHERE id = ?', match.jobId)[0];
    if ('tag' in match) return this.select(`WHERE job ->> 'tag' = ? ORDER BY sequence DESC LIMIT 1`, match.tag)[0];
    if ('analysisId' in match) return this.select(`WHERE job ->> '$.result.analysisId' = ?`, match.analysisId)[0];
    return this.select(
      `WHERE job ->> 'datasetId' = ? AND job ->> 'type' = ? AND job ->> 'automatic' IS NOT TRUE
      AND status = coalesce(nullif(?, ''), status) ORDER BY sequence DESC LIMIT 1`,
      ...[match.datasetId, match.type, match.succeeded ? 'succeeded' : ''],
    )[0];
  }

  /** Without operations, which have a list of their own. */
  latest(limit: number): Job[] {
    return this.select('WHERE operationId IS NULL ORDER BY sequence DESC LIMIT ?', limit);
  }

  unfinished(): Job[] {
    return this.select("WHERE status IN ('queued', 'running')");
  }

  private select(clause: string, ...values: (string | number)[]): Job[] {
    return this.catalog.documents<Job>(`SELECT job FROM jobs ${clause}`, ...values);
  }
}
