import type { WorkspaceEvent } from '@shared/procedures';
import type { Sql } from '../engine/sql/sql';
import type { JobQueue } from '../jobs/queue';
import type { Lender } from '../workspace/lender';
import type { Workspace } from '../workspace/workspace';

export interface Context extends Workspace {
  jobs: JobQueue;
  /** The rows that recent queries picked. */
  selections: Lender<{ name: Sql; rowCount: number }>;
  /** What stops the sample test that is running in each slot. */
  slots: Map<string, AbortController>;
  /** The folder of files that ship with Assay. */
  resources: string;
  user: string;
  now: () => string;
  announce: (event: WorkspaceEvent) => void;
}
