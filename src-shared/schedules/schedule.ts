import { z } from 'zod';
import type { Operation, OperationSettings } from '../operations/operation';

const every = (most: number) => z.int().min(1).max(most).default(1);
const time = z.string().regex(/^([01]\d|2[0-3]):[0-5]\d$/, 'is a time of day such as 06:30');

/** All in UTC. `every` counts from the hour, day or month in which the timing was set. */
export const timing = z.discriminatedUnion('kind', [
  z.strictObject({ kind: z.literal('hourly'), every: every(168), minute: z.int().min(0).max(59) }),
  z.strictObject({ kind: z.literal('daily'), every: every(366), time }),
  /** Sunday is 0. */
  z.strictObject({ kind: z.literal('weekly'), days: z.array(z.int().min(0).max(6)).min(1).max(7), time }),
  /** A month that has no such day runs on its last. */
  z.strictObject({ kind: z.literal('monthly'), every: every(12), day: z.int().min(1).max(31), time }),
  /** Five fields: minute, hour, day of the month, month, day of the week. */
  z.strictObject({ kind: z.literal('cron'), expression: z.string().trim().max(200) }),
]);
export type Timing = z.output<typeof timing>;

export interface Schedule {
  id: number;
  name: string;
  timing: Timing;
  /** Such as "Every 2 days at 06:30 UTC". */
  description: string;
  settings: OperationSettings;
  datastoreName: string;
  enabled: boolean;
  createdAt: string;
  createdBy: string;
  /** The next five, in ISO, to be shown in local time. None while it is not enabled. */
  nextRuns: string[];
  lastRun: Operation | null;
  /** Set if its latest run could not start, until one does. */
  startFailure: { at: string; message: string } | null;
}
