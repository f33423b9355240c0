import { z } from 'zod';
import type { Job } from '../job';
import type { Notification } from '../notification';
import { id, takes } from './takes';

export const workspace = {
  /** `warnings` are things to tell the user once, such as a catalog that was restored from its copy. */
  'workspace.status': takes({}).gives<{ folder: string; version: string; warnings: string[] }>(),

  /** Newest first. */
  'jobs.list': takes({ limit: z.int().min(1).max(1000).default(200) }).gives<Job[]>(),
  'jobs.cancel': takes({ jobId: id }).gives<null>(),
  /** Answers when the job has ended, however it ended. */
  'jobs.wait': takes({ jobId: id }).gives<Job>(),

  /** Newest first. */
  'notifications.list': takes({}).gives<Notification[]>(),
  'notifications.markRead': takes({}).gives<null>(),
};
