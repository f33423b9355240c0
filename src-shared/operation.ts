import { z } from 'zod';
import { inferenceLevel } from './check';
import { serial, tags, type Portion } from './datastore';

/** Both read the source afresh. A profile then infers checks, and a scan runs the active ones. */
export const operationType = z.enum(['profile', 'scan']);
/** `warning`: some tables could not be done. `failure`: none could. `aborted`: by the user, or Assay was closed. */
export const operationStatus = z.enum(['running', 'success', 'warning', 'failure', 'aborted']);
export type OperationStatus = z.infer<typeof operationStatus>;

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
  greaterThanBatch: z.number().nullable().default(null),
  /** This and the next are for a profile. */
  level: inferenceLevel,
  asDraft: z.boolean().default(false),
});
export type OperationSettings = z.output<typeof operationSettings>;

export interface OperationCounts {
  tables: number;
  /** Those that are done, without those that failed. */
  tablesDone: number;
  tablesFailed: number;
  /** Each file of a pattern is one, and so is any other table. */
  partitions: number;
  records: number;
  fields: number;
  checksSynchronised: number;
  /** For a scan. A check that fails is a finding, and does not make the run a warning. */
  checksFailed: number;
}

export interface Operation {
  id: number;
  settings: OperationSettings;
  datastoreName: string;
  status: OperationStatus;
  /** Why it is not a success. */
  message: string | null;
  /** From 0 to 1. */
  progress: number;
  /** What it is doing now. */
  step: string;
  triggeredBy: string;
  schedule: { id: number; name: string } | null;
  createdAt: string;
  endedAt: string | null;
  /** Time spent running, without the wait before it was resumed. */
  durationMs: number;
  counts: OperationCounts;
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

/** What an operation made of one table. */
export interface TableResult {
  table: string;
  kind: 'file' | 'pattern' | 'table' | 'view';
  /** `read` means profiled, with its checks still to be inferred or run. */
  status: 'waiting' | 'read' | 'success' | 'failure';
  message: string | null;
  /** The dataset may have been deleted since. */
  datasetId: string | null;
  versionId: string | null;
  /** The source was as before, so no version was added. */
  unchanged: boolean;
  partitions: number;
  records: number;
  fields: number;
  portion: Portion | null;
  checksSynchronised: number;
  /** For a profile. They hold values from the data, so they go when the dataset is deleted. */
  checkChanges: CheckChange[];
  /** These two are for a scan. A dataset with no active check has no analysis. */
  analysisId: string | null;
  checksFailed: number;
  endedAt: string | null;
}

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
  /** An operation's id, or part of the name of its datastore, schedule, user or one of its tables. */
  search: z.string().trim().max(200).optional(),
  types: z.array(operationType).optional(),
  statuses: z.array(operationStatus).optional(),
  table: z.string().max(1000).optional(),
  scheduleId: serial.optional(),
  /** Minutes east of UTC, which says where a day starts: `-new Date().getTimezoneOffset()`. */
  utcOffset: z.int().min(-1440).max(1440).default(0),
  /** As `operations.days` gives it. */
  day: z.iso.date().optional(),
});
export type OperationFilter = z.output<typeof operationFilter>;
