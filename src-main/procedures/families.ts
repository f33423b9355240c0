import type { ProcedureName } from '@shared/procedures';
import type { Family } from './family';

type Prefix = ProcedureName extends `${infer Start}.${string}` ? Start : never;

const workspace = () => import('./workspace');
const datasets = () => import('./datasets');
const findings = () => import('./findings');
const transfers = () => import('./transfers');
const accounts = () => import('./accounts');
const checks = () => import('./checks');

/** By the start of a procedure's name. A family loads when first called, so no command pays for another's code. */
export const families: Record<Prefix, () => Promise<{ default: Family }>> = {
  workspace,
  jobs: workspace,
  notifications: workspace,
  users: accounts,
  keys: accounts,
  imports: () => import('./imports'),
  datasets,
  columns: datasets,
  datastores: () => import('./datastores'),
  operations: () => import('./operations'),
  schedules: () => import('./schedules'),
  rows: () => import('./rows'),
  rules: () => import('./rules'),
  checks,
  analyses: checks,
  profiles: findings,
  fileReports: findings,
  uploads: transfers,
  merges: transfers,
  downloads: transfers,
  records: () => import('./records'),
  pipelines: () => import('./pipelines'),
  inference: () => import('./inference'),
  problems: () => import('./problems'),
  recipes: () => import('./recipes'),
  cleansing: () => import('./cleansing'),
  duplicates: () => import('./duplicates'),
  matching: () => import('./matching'),
  relations: () => import('./relations'),
  comparisons: () => import('./comparisons'),
  reports: () => import('./reports'),
  exports: () => import('./exports'),
};
