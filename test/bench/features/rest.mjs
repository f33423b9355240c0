import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';

/** Ends what follows an import: cancels the search for checks to suggest, and waits for the columnar copy. */
export async function comeToRest(call, workspace) {
  for (const { id, endedAt } of await call('jobs.list', {})) if (!endedAt) await call('jobs.cancel', { jobId: id });
  while (!readdirSync(join(workspace, 'data/tables')).some((name) => name.endsWith('.duckdb'))) await setTimeout(50);
}
