import { z } from 'zod';
import { takes } from '../takes';

export const log = {
  /** The latest entries, newest first. */
  'log.read': takes({}).gives<{ path: string; entries: string[] }>(),
  /** For an error in the page. `trace` comes from `traceOf`. */
  'log.add': takes({ activity: z.string().min(1).max(200), trace: z.string().max(20_000) }).gives<null>(),
};
