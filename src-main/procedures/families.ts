import type { ProcedureName } from '@shared/procedures';
import type { Family } from './family';

type Prefix = ProcedureName extends `${infer Start}.${string}` ? Start : never;

const workspace = () => import('./activity/handlers');
const columns = () => import('./columns/handlers');
const accounts = () => import('./accounts/handlers');
const steps = () => import('./steps/handlers');
const checks = () => import('./checks/handlers');

/** By the start of a procedure's name. A family loads when first called, so no command pays for another's code. */
export const families: Record<Prefix, () => Promise<{ default: Family }>> = {
  workspace,
  jobs: workspace,
  notifications: workspace,
  users: accounts,
  keys: accounts,
  log: () => import('./settings/handlers'),
  imports: () => import('./import/handlers'),
  datasets: () => import('./datasets/handlers'),
  columns,
  profiles: columns,
  datastores: () => import('./datastores/handlers'),
  operations: () => import('./operations/handlers'),
  schedules: () => import('./schedules/handlers'),
  rows: () => import('./rows/handlers'),
  rules: () => import('./rules/handlers'),
  checks,
  analyses: checks,
  uploads: () => import('./uploads/handlers'),
  records: () => import('./records/handlers'),
  pipelines: () => import('./pipelines/handlers'),
  inference: () => import('./inference/handlers'),
  problems: () => import('./problems/handlers'),
  recipes: () => import('./recipes/handlers'),
  steps,
  cleansing: steps,
  duplicates: () => import('./duplicates/handlers'),
  matching: () => import('./matching/handlers'),
  relations: () => import('./relations/handlers'),
  comparisons: () => import('./compare/handlers'),
  reports: () => import('./reports/handlers'),
  exports: () => import('./export/handlers'),
};
