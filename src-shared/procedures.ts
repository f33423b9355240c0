import type { z } from 'zod';
import type { Job } from './job';
import type { Notification } from './notification';
import type { Operation } from './operation';
import type { accounts } from './procedures/accounts';
import type { checks } from './procedures/checks';
import type { cleansing } from './procedures/cleansing';
import type { comparisons } from './procedures/comparisons';
import type { datasets } from './procedures/datasets';
import type { datastores } from './procedures/datastores';
import type { duplicates } from './procedures/duplicates';
import type { exporting } from './procedures/exports';
import type { findings } from './procedures/findings';
import type { imports } from './procedures/imports';
import type { matching } from './procedures/matching';
import type { operations } from './procedures/operations';
import type { pipelines } from './procedures/pipelines';
import type { inference } from './procedures/inference';
import type { problems } from './procedures/problems';
import type { recipes } from './procedures/recipes';
import type { relations } from './procedures/relations';
import type { records } from './procedures/records';
import type { reports } from './procedures/reports';
import type { rows } from './procedures/rows';
import type { rules } from './procedures/rules';
import type { schedules } from './procedures/schedules';
import type { transfers } from './procedures/transfers';
import type { workspace } from './procedures/workspace';

/** Everything that Assay can be asked to do. The window and the command line only translate to these. */
export type Procedures = typeof workspace &
  typeof accounts &
  typeof imports &
  typeof datasets &
  typeof datastores &
  typeof operations &
  typeof schedules &
  typeof rows &
  typeof rules &
  typeof checks &
  typeof inference &
  typeof problems &
  typeof recipes &
  typeof pipelines &
  typeof records &
  typeof cleansing &
  typeof duplicates &
  typeof matching &
  typeof findings &
  typeof transfers &
  typeof relations &
  typeof comparisons &
  typeof reports &
  typeof exporting;

export type ProcedureName = keyof Procedures;
export type Input<Name extends ProcedureName> = z.input<Procedures[Name]['input']>;
export type ParsedInput<Name extends ProcedureName> = z.output<Procedures[Name]['input']>;
export type Output<Name extends ProcedureName> = Required<Procedures[Name]>['output'];
export type Call = <Name extends ProcedureName>(name: Name, input: Input<Name>) => Promise<Output<Name>>;

/** Sent to whoever listens. A change is announced before the job that made it ends. */
export type WorkspaceEvent =
  | { type: 'job'; job: Job }
  /** The dataset, its versions or its analyses changed. */
  | { type: 'dataset'; datasetId: string }
  | { type: 'checks'; datasetId: string | null }
  | { type: 'rules' }
  /** A pipeline changed, or the counts of its records or of transactions. */
  | { type: 'pipelines' }
  | { type: 'accounts' }
  | { type: 'datastores' }
  /** It started, moved on or ended. */
  | { type: 'operation'; operation: Operation }
  /** Some were deleted. */
  | { type: 'operations' }
  | { type: 'schedules' }
  | { type: 'notification'; notification: Notification };
