import type { z } from 'zod';
import type { Job } from './activity/job';
import type { Notification } from './activity/notification';
import type { Operation } from './operations/operation';
import type { accounts } from './accounts/procedures';
import type { checks } from './checks/procedures';
import type { steps } from './steps/procedures';
import type { comparisons } from './compare/procedures';
import type { datasets } from './datasets/procedures';
import type { datastores } from './datastores/procedures';
import type { duplicates } from './duplicates/procedures';
import type { exporting } from './export/procedures';
import type { columns } from './columns/procedures';
import type { imports } from './import/procedures';
import type { matching } from './matching/procedures';
import type { operations } from './operations/procedures';
import type { pipelines } from './pipelines/procedures';
import type { inference } from './inference/procedures';
import type { problems } from './problems/procedures';
import type { recipes } from './recipes/procedures';
import type { relations } from './relations/procedures';
import type { records } from './records/procedures';
import type { reports } from './reports/procedures';
import type { rows } from './rows/procedures';
import type { rules } from './rules/procedures';
import type { schedules } from './schedules/procedures';
import type { log } from './settings/procedures';
import type { uploads } from './uploads/procedures';
import type { workspace } from './activity/procedures';

/** Everything that Assay can be asked to do. The window and the command line only translate to these. */
export type Procedures = typeof workspace &
  typeof accounts &
  typeof log &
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
  typeof steps &
  typeof duplicates &
  typeof matching &
  typeof columns &
  typeof uploads &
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
