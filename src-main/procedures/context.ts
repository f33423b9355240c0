import type { Output, ParsedInput, ProcedureName, WorkspaceEvent } from '@shared/procedures';
import type { Sql } from '../engine/sql/sql';
import type { JobQueue } from '../jobs/queue';
import type { Lender } from '../workspace/lender';
import type { Workspace } from '../workspace/workspace';

export interface Context extends Workspace {
  jobs: JobQueue;
  /** The rows that recent queries picked. */
  selections: Lender<{ name: Sql; rowCount: number }>;
  /** The folder of files that ship with Assay. */
  resources: string;
  user: string;
  now: () => string;
  announce: (event: WorkspaceEvent) => void;
}

/** The handlers of the procedures whose names start with `Family` and a point. */
export type Handlers<Family extends string = string> = {
  [Name in ProcedureName as Name extends `${Family}.${string}` ? Name : never]: (
    input: ParsedInput<Name>,
    context: Context,
  ) => Output<Name> | Promise<Output<Name>>;
};
