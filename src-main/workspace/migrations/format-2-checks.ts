import { expecting } from '@shared/log';
import type { Part } from './part';

/** What only the HTTP APIs knew a job by becomes its tag. */
const tagJobs = `UPDATE jobs SET job = json_remove(json_set(job, '$.tag', job ->> 'lastChunk'), '$.lastChunk')
    WHERE job ->> 'lastChunk' IS NOT NULL;
  UPDATE jobs SET job = json_set(job, '$.type', 'task', '$.tag', 'numerics ' || (job ->> 'datasetId'))
    WHERE job ->> 'type' = 'numerics';
  CREATE INDEX jobsByTag ON jobs (job ->> 'tag') WHERE job ->> 'tag' IS NOT NULL`;

/** A result now says whether it is scored. Only those of `cleanse_cells` were not. */
const markUnscored: Part = async ({ all, run, results }) => {
  const isFix = ({ rule }: { rule: string }) => rule.toLowerCase() === 'cleanse_cells';
  for (const { id, resultId } of all<{ id: string; resultId: string }>('SELECT id, resultId FROM analyses')) {
    // A damaged result says so when it is opened, and must not keep the workspace shut.
    const analysis = await results.get<{ checks: { rule: string }[] }>(resultId).catch(expecting('workspace_damaged'));
    if (!analysis?.checks.some(isFix)) continue;
    const checks = analysis.checks.map((check) => (isFix(check) ? { ...check, unscored: true } : check));
    run('UPDATE analyses SET resultId = ? WHERE id = ?', await results.put({ ...analysis, checks }), id);
  }
};

/** Checks, their stored runs, and what the HTTP APIs keep. */
export const format2Checks: Part[] = [tagJobs, markUnscored];
