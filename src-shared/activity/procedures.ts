import { z } from 'zod';
import type { Job } from './job';
import type { Notification } from './notification';
import { callback, id, takes } from '../takes';

export const workspace = {
  /** `warnings` are things to tell the user once, such as a catalog that was restored from its copy. */
  'workspace.status': takes({}).gives<{ folder: string; version: string; warnings: string[] }>(),

  /** Newest first. */
  'jobs.list': takes({ limit: z.int().min(1).max(1000).default(200) }).gives<Job[]>(),
  /** A job by its id, by its tag, by the analysis that it made, or as the latest of its type that someone asked for. */
  'jobs.last': takes({
    match: z.union([
      z.strictObject({ jobId: id }),
      z.strictObject({ tag: z.string() }),
      z.strictObject({ analysisId: id }),
      z.strictObject({ datasetId: id, type: z.string(), succeeded: z.boolean().default(false) }),
    ]),
  }).gives<Job | null>(),
  'jobs.unfinished': takes({ datasetId: id }).gives<Job[]>(),
  /** For a caller in the same process: queues work of its own, in its turn among the dataset's jobs. */
  'jobs.run': takes({
    title: z.string(),
    datasetId: id,
    tag: z.string(),
    work: callback<() => Promise<void>>(),
  }).gives<Job>(),
  'jobs.cancel': takes({ jobId: id }).gives<null>(),
  /** Answers when the job has ended, however it ended. */
  'jobs.wait': takes({ jobId: id }).gives<Job>(),

  /** Newest first. */
  'notifications.list': takes({}).gives<Notification[]>(),
  'notifications.markRead': takes({}).gives<null>(),
};
