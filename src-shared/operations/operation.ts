import { z } from 'zod';
import type { Job } from '../activity/job';
import { inferenceLevel } from '../checks/check';
import { serial, tags, type Portion } from '../datastores/datastore';
import type { Verdict } from '../checks/verdict';
import { counted } from '../wording';

/** Both read the source afresh. A profile then infers checks, and a scan runs the active ones. */
export const operationType = z.enum(['profile', 'scan']);
/**
 * Whether it did its work, whatever that found. `warning`: some tables could not be done, or not in full. `failure`: none
 * could, or a scan got no rows from a dataset. `aborted`: by the user, or Assay was closed.
 */
export const operationStatus = z.enum(['running', 'success', 'warning', 'failure', 'aborted']);
export type OperationStatus = z.infer<typeof operationStatus>;

const batchHint = 'is a number such as 1200. Give one past 2^53 as text, such as "9007199254740993"';

function exactly(numeral: string): number | string {
  const digits = numeral.replace(/^(-?)0+(?=\d)/, '$1').replace(/\.0+$|(?<=\.\d*[1-9])0+$/, '');
  const number = Number(digits);
  return String(number) === digits && Math.abs(number) <= Number.MAX_SAFE_INTEGER ? number : digits;
}

/** A number where that holds it exactly, and otherwise its digits. */
const batchNumber = z.union(
  [
    z.number().min(Number.MIN_SAFE_INTEGER, batchHint).max(Number.MAX_SAFE_INTEGER, batchHint),
    z
      .string()
      .trim()
      .regex(/^-?\d{1,38}(\.\d{1,38})?$/, batchHint)
      .transform(exactly),
  ],
  batchHint,
);

export const operationSettings = z.strictObject({
  type: operationType,
  /** Null stands for the imported files, whose versions in use are taken whole. */
  datastoreId: serial.nullable(),
  /** Names from `datastores.tables`. With no tables and no tags it is all of them; with both, those of either. */
  tables: z.array(z.string().min(1).max(1000)).max(10_000).default([]),
  tags: tags.default([]),
  /** The most rows to read of each table. */
  recordLimit: z.int().min(1).nullable().default(null),
  /** Only later rows are read, of datasets whose incremental column holds times. ISO, and in UTC if it names no zone. */
  greaterThanTime: z
    .union([z.iso.datetime({ offset: true, local: true }), z.iso.date()], 'is a time such as 2024-05-31T00:00:00Z')
    .nullable()
    .default(null),
  /** The same, for datasets whose incremental column holds numbers. */
  greaterThanBatch: batchNumber.nullable().default(null),
  /** This and the next are for a profile. */
  level: inferenceLevel,
  asDraft: z.boolean().default(false),
});
export type OperationSettings = z.output<typeof operationSettings>;

const changes =
  (...actions: CheckChange['action'][]) =>
  ({ checkChanges }: TableResult) =>
    checkChanges.filter(({ action }) => actions.includes(action)).length;

/** What each table adds to an operation's counts. They are stored in this order, so a new one goes last. */
export const counters = {
  tables: () => 1,
  tablesDone: ({ status }) => status === 'success' || status === 'warning',
  tablesFailed: ({ status }) => status === 'failure',
  partitions: ({ partitions }) => partitions,
  records: ({ records }) => records,
  fields: ({ fields }) => fields,
  checksSynchronised: ({ checksSynchronised }) => checksSynchronised,
  checksFailed: ({ checksFailed }) => checksFailed,
  checksChanged: changes('added', 'changed', 'archived'),
  changesSuggested: changes('suggested'),
  tablesPassed: ({ verdict }) => verdict?.status === 'passed',
  tablesFailingChecks: ({ verdict }) => verdict?.status === 'failed',
} satisfies Record<string, (result: TableResult) => number | boolean>;
export type OperationCounts = Record<keyof typeof counters, number>;

/** The view of a job that has a child for each table. */
export interface Operation extends Pick<Job, 'progress' | 'stage' | 'createdAt' | 'endedAt'> {
  id: number;
  settings: OperationSettings;
  datastoreName: string;
  status: OperationStatus;
  /** What a scan found, once it has ended. Null for a profile, and for a scan that an earlier release ran. */
  verdict: Pick<Verdict, 'status' | 'reason'> | null;
  /** Why it is not a success. */
  message: string | null;
  triggeredBy: string;
  schedule: { id: number; name: string } | null;
  /** Time spent running, without the wait before it was resumed. */
  durationMs: number;
  counts: OperationCounts;
}

/** A scan passes only if it ran to its end, and every one of its tables passed. */
export function verdictOfRun({
  settings,
  status,
  counts: { tables, tablesPassed, tablesFailingChecks },
}: Pick<Operation, 'settings' | 'status' | 'counts'>): Operation['verdict'] {
  if (settings.type !== 'scan' || status === 'running') return null;
  const unchecked = tables - tablesPassed - tablesFailingChecks;
  const parts = [
    tablesFailingChecks > 0 && `${counted(tablesFailingChecks, 'table')} failed`,
    unchecked > 0 && `${counted(unchecked, 'table was', 'tables were')} not checked`,
    tablesPassed > 0 && `${counted(tablesPassed, 'table')} passed`,
  ].filter(Boolean);
  return {
    status: tablesFailingChecks > 0 ? 'failed' : status === 'success' && unchecked === 0 ? 'passed' : 'not_checked',
    reason: `${parts.join(', ') || 'No table was checked'}.`,
  };
}

/** What a profile did to one check, or would not do. */
export interface CheckChange {
  /** `suggested`: the check is as it was, and a change to it waits as a draft. `kept`: it fails, and has no such change. */
  action: 'added' | 'changed' | 'archived' | 'suggested' | 'kept';
  checkId: string;
  /** As it was before. */
  title: string;
  /** It fails on the rows that were read. */
  failing: boolean;
  /** For one that is `changed` or `suggested`. */
  differences: Difference[];
}

/** A parameter of a check, its coverage or its severity. Null stands for one that is not set. */
export interface Difference {
  setting: string;
  before: unknown;
  after: unknown;
}

const count = z.int().default(0);
const orNull = <Value>() => z.custom<Value | null>().default(null);

/** What an operation made of one table. The defaults are for one that waits, and for what earlier releases did not store. */
export const tableResult = z.object({
  table: z.string(),
  kind: z.enum(['file', 'pattern', 'table', 'view']),
  /** `read` means profiled, with its checks still to be inferred or run. `warning` means done, but not in full. */
  status: z.enum(['waiting', 'read', 'success', 'warning', 'failure']).default('waiting'),
  message: orNull<string>(),
  /** The dataset may have been deleted since. */
  datasetId: orNull<string>(),
  /** The delivery that was read, and the version that the dataset's steps made of it. */
  deliveryId: orNull<string>(),
  versionId: orNull<string>(),
  /** The source was as before, so no delivery was added. */
  unchanged: z.boolean().default(false),
  /** Each file of a pattern is one, and so is any other table. */
  partitions: count,
  records: count,
  fields: count,
  portion: orNull<Portion>(),
  checksSynchronised: count,
  /** For a profile. They hold values from the data, so they go when the dataset is deleted. */
  checkChanges: z.custom<CheckChange[]>().default([]),
  /** These two are for a scan. A dataset with no active check has no analysis. */
  analysisId: orNull<string>(),
  verdict: orNull<Verdict>(),
  /** Of any severity. In a profile, the inferred checks that were kept as they are because they fail. */
  checksFailed: count,
  endedAt: orNull<string>(),
});
export type TableResult = z.output<typeof tableResult>;

export interface LogLine {
  at: string;
  level: 'info' | 'warning' | 'error';
  message: string;
}

export interface OperationDetail extends Operation {
  results: TableResult[];
  log: LogLine[];
}

/** What is left out does not narrow the list. */
export const operationFilter = z.strictObject({
  datastoreId: serial.nullable().optional(),
  /** An operation's id, or part of the name of its datastore, schedule, user or one of its tables. `#7` is only an id. */
  search: z.string().trim().max(200).optional(),
  types: z.array(operationType).optional(),
  statuses: z.array(operationStatus).optional(),
  hasFailedChecks: z.boolean().optional(),
  table: z.string().max(1000).optional(),
  scheduleId: serial.optional(),
  /** Minutes east of UTC, which says where a day starts: `-new Date().getTimezoneOffset()`. */
  utcOffset: z.int().min(-1440).max(1440).default(0),
  /** As `operations.days` gives it. */
  day: z.iso.date().optional(),
});
export type OperationFilter = z.output<typeof operationFilter>;
