import type { ProcedureName, WorkspaceEvent } from '@shared/procedures';
import { outdate, queriesOf } from './query-client';

const runs = ['operations.list', 'operations.days', 'schedules.list'] as const;

/**
 * The procedures whose answers each event outdates. Those that read only a dataset's cells are not here: their key has
 * the dataset's revision.
 */
const outdatedBy: Record<WorkspaceEvent['type'], readonly ProcedureName[]> = {
  // These events carry the change itself, and frame/events.ts puts it in the cache.
  job: [],
  notification: [],
  // A change to a check, a rule or one dataset can change the verdict on any dataset.
  dataset: ['datasets.list', 'datasets.get', 'analyses.list', 'checks.suggestions', 'comparisons.get'],
  checks: ['datasets.list', 'checks.list', 'checks.suggestions'],
  rules: ['datasets.list', 'checks.list', 'checks.suggestions', 'rules.list', 'rules.catalog', 'pipelines.list'],
  pipelines: ['pipelines.list', 'records.counts'],
  accounts: ['users.list', 'keys.list'],
  datastores: ['datasets.list', 'datastores.list', 'datastores.tables', ...runs],
  operation: ['datastores.tables', ...runs],
  operations: ['notifications.list', ...runs],
  schedules: ['schedules.list'],
};

interface Scoped {
  datasetId?: string | null;
  old?: Scoped;
  new?: Scoped;
}

/** The ids of the datasets that an event or a procedure's input is about. Empty for the whole workspace. */
export function datasetsNamedBy(eventOrInput: unknown): string[] {
  const { datasetId, old, new: current } = eventOrInput as Scoped;
  return [datasetId, old?.datasetId, current?.datasetId].filter((id) => typeof id === 'string');
}

/** An event about one dataset leaves the answers about others alone. */
export function invalidate(event: WorkspaceEvent): void {
  const [changed] = datasetsNamedBy(event);
  for (const query of outdatedBy[event.type].flatMap((name) => queriesOf(name))) {
    const asked = datasetsNamedBy(query.queryKey[1]);
    if (!changed || asked.length === 0 || asked.includes(changed)) void outdate(query);
  }
}
