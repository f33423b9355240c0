import type { Part } from './part';

/** What only the HTTP APIs knew a job by becomes its tag. */
const tagJobs = `UPDATE jobs SET job = json_remove(json_set(job, '$.tag', job ->> 'lastChunk'), '$.lastChunk')
    WHERE job ->> 'lastChunk' IS NOT NULL;
  UPDATE jobs SET job = json_set(job, '$.type', 'task', '$.tag', 'numerics ' || (job ->> 'datasetId'))
    WHERE job ->> 'type' = 'numerics'`;

/** Checks, their stored runs, and what the HTTP APIs keep. */
export const format2Checks: Part[] = [tagJobs];
