import { z } from 'zod';
import { exportColumn, fileOptions, type ExportPreview, type FileOptions } from './export';
import type { Job } from '../activity/job';
import { rowQuery } from '../rows/rows';
import { callback, datasetId, id, name, path, takes } from '../takes';

/** Takes a file's bytes, which can be read only until it settles. */
export type Send = (bytes: AsyncIterable<Uint8Array>, charSet?: FileOptions['charSet']) => Promise<void>;

const options = fileOptions.prefault({});
const target = { path, replaceIfExists: z.boolean().default(false) };
const table = {
  datasetId,
  /** Its `analysisId` is the analysis whose checks the columns name. */
  query: rowQuery.prefault({}),
  /** Without them, the dataset's own. */
  columns: z.array(exportColumn).min(1).optional(),
  options,
};

/** The `result` of each job has `countRows` and `countGuarded`, the cells that were guarded as formulas. */
export const exporting = {
  'exports.preview': takes({ ...table, limit: z.int().min(1).max(200).default(20) }).gives<ExportPreview>(),
  /** Source and rule columns side by side, in the source's order unless the query sorts. */
  'exports.table': takes({ ...table, ...target }).gives<Job>(),
  /** A line for each check that each row fails, in all the analyses given, or in one `check` of the first. */
  'exports.failing': takes({
    analysisIds: z.array(id).min(1),
    check: z.int().min(0).optional(),
    options,
    ...target,
  }).gives<Job>(),
  /** A chart as the window drew it: the text of an SVG, or a PNG in base 64. It is written at once, without a job. */
  'exports.picture': takes({
    /** What it is a chart of. */
    datasetId: datasetId.optional(),
    format: z.enum(['png', 'svg']),
    content: z.string().max(50_000_000),
    ...target,
  }).gives<null>(),
  /** A zip file with the folders `input`, `profile` and `results`. */
  'exports.archive': takes({ analysisId: id, ...target }).gives<Job>(),
  /** Keeps a table of an analysis with it, until it is deleted. `name` is never a path. */
  'exports.attach': takes({
    analysisId: id,
    name,
    columns: table.columns,
    options,
    replaceIfExists: target.replaceIfExists,
  }).gives<Job>(),
  /** Streams an attachment of an analysis or, without a `name`, its archive. */
  'exports.send': takes({ analysisId: id, name: name.optional(), send: callback<Send>() }).gives<null>(),
};
