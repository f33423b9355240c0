import { z } from 'zod';
import type { Dataset, DatasetDetail } from './dataset';
import { importSettings, sourceDetails, type Preview } from './import';
import type { Job } from './job';
import { limits } from './limits';
import { columnSettings } from './profile';
import { rowQuery, type RowPage } from './rows';

const takes = <Shape extends z.ZodRawShape>(shape: Shape) => ({
  gives: <Output>() =>
    ({ input: z.strictObject(shape) }) as { input: ReturnType<typeof z.strictObject<Shape>>; output?: Output },
});

const id = z.string().min(1).max(100);
const datasetId = id;
const path = z.string().min(1);
const name = z.string().trim().min(1, 'must not be blank').max(255);
const settings = importSettings.default({});

/** Everything that Assay can be asked to do. The window and the command line only translate to these. */
export const procedures = {
  /** `warnings` are things to tell the user once, such as a catalog that was restored from its copy. */
  'workspace.status': takes({}).gives<{ folder: string; version: string; warnings: string[] }>(),

  /** Reads only the start of the file, unless its format cannot be read in part. */
  'imports.preview': takes({
    file: z.union([z.strictObject({ path }), z.strictObject({ datasetId })]),
    settings,
  }).gives<Preview>(),
  /** Makes a dataset, or with `datasetId` a new version of one. */
  'imports.start': takes({
    path,
    settings,
    datasetId: datasetId.optional(),
    name: name.optional(),
    source: sourceDetails.optional(),
  }).gives<Job>(),
  'imports.sample': takes({}).gives<Job>(),
  /** Reads the stored file again with other settings, as a new version. */
  'imports.reread': takes({ datasetId, settings }).gives<Job>(),
  /** Writes every skipped or repaired line to a CSV file. */
  'imports.saveReport': takes({ datasetId, path }).gives<Job>(),

  'datasets.list': takes({}).gives<Dataset[]>(),
  'datasets.get': takes({ datasetId }).gives<DatasetDetail>(),
  /** `versionId` goes back, or forward, to that version. */
  'datasets.update': takes({
    datasetId,
    name: name.optional(),
    source: sourceDetails.optional(),
    versionId: id.optional(),
  }).gives<Dataset>(),
  'datasets.delete': takes({ datasetId }).gives<null>(),
  /** Replaces the settings of the named columns, and brings the profile up to date. */
  'columns.configure': takes({
    datasetId,
    columns: z.array(z.strictObject({ name: z.string(), settings: columnSettings })),
  }).gives<Job>(),

  /** `columns` narrows `cells` to the columns from `start` up to `end`, for tables too wide to fetch whole. */
  'rows.page': takes({
    datasetId,
    query: rowQuery.prefault({}),
    offset: z.int().min(0),
    limit: z.int().min(1).max(limits.pageRows),
    columns: z.strictObject({ start: z.int().min(0), end: z.int().min(0) }).optional(),
  }).gives<RowPage>(),

  /** Newest first. */
  'jobs.list': takes({ limit: z.int().min(1).max(1000).default(200) }).gives<Job[]>(),
  'jobs.cancel': takes({ jobId: id }).gives<null>(),
  /** Answers when the job has ended, however it ended. */
  'jobs.wait': takes({ jobId: id }).gives<Job>(),
};

export type ProcedureName = keyof typeof procedures;
export type Input<Name extends ProcedureName> = z.input<(typeof procedures)[Name]['input']>;
export type ParsedInput<Name extends ProcedureName> = z.output<(typeof procedures)[Name]['input']>;
export type Output<Name extends ProcedureName> = Required<(typeof procedures)[Name]>['output'];
export type Call = <Name extends ProcedureName>(name: Name, input: Input<Name>) => Promise<Output<Name>>;

/** Sent to whoever listens. A dataset's change is announced before the job that made it ends. */
export type WorkspaceEvent = { type: 'job'; job: Job } | { type: 'dataset'; datasetId: string };
