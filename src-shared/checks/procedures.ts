import { z } from 'zod';
import type { Analysis, AnalysisSummary } from './analysis';
import { checkSpec, checkStatus, type Check, type Suggestion } from './check';
import type { Job } from '../activity/job';
import { datasetId, id, takes } from '../takes';

/** Null stands for the file-level rules that apply to every import. */
const owner = datasetId.nullable();

export const checks = {
  /** Oldest first, whatever their status. */
  'checks.list': takes({ datasetId: owner }).gives<Check[]>(),
  /** A cleanser for each column that one suits, unless it is among the checks or `all` are asked for. Archiving dismisses one. */
  'checks.suggestions': takes({ datasetId, all: z.boolean().optional() }).gives<Suggestion[]>(),
  /** A check whose rule, columns or parameters are wrong is refused, and then none is added. */
  'checks.add': takes({
    datasetId: owner,
    specs: z.array(checkSpec).min(1),
    status: checkStatus.default('active'),
  }).gives<Check[]>(),
  'checks.update': takes({ checkId: id, spec: checkSpec.optional(), status: checkStatus.optional() }).gives<Check>(),
  /** Changes them all in one save, or none if one of them is not the dataset's. */
  'checks.setStatus': takes({ datasetId, checkIds: z.array(id).min(1), status: checkStatus }).gives<null>(),
  'checks.delete': takes({ checkId: id }).gives<null>(),

  /**
   * Runs the file-level rules and the dataset's active checks, or else just `specs`, on the version in use. The job's
   * `result` has the `analysisId`. An `automatic` run is like the one after an import: it needs no active check, and
   * leaves a notification if the data fails.
   */
  'analyses.run': takes({
    datasetId,
    specs: z.array(checkSpec).min(1).optional(),
    automatic: z.boolean().optional(),
  }).gives<Job>(),
  /** Of the last run of stored checks: the results of those for every import, or of the others, and their verdict. */
  'analyses.latest': takes({ datasetId, everyImport: z.boolean() }).gives<Pick<
    Analysis,
    'verdict' | 'checks'
  > | null>(),
  /** Newest first, over all of the dataset's versions. */
  'analyses.list': takes({ datasetId, limit: z.int().min(1).max(1000).default(100) }).gives<AnalysisSummary[]>(),
  'analyses.get': takes({ analysisId: id }).gives<Analysis>(),
  'analyses.delete': takes({ analysisId: id }).gives<null>(),
};
