import { z } from 'zod';
import { serial } from '../datastores/datastore';
import { operationSettings } from '../operations/operation';
import { timing, type Schedule } from './schedule';
import { name, takes } from '../takes';

export const schedules = {
  /** Oldest first. */
  'schedules.list': takes({}).gives<Schedule[]>(),
  /** What a timing would do if it were set now. A malformed one is refused with the reason. */
  'schedules.preview': takes({ timing }).gives<Pick<Schedule, 'description' | 'nextRuns'>>(),
  'schedules.add': takes({ name, timing, settings: operationSettings }).gives<Schedule>(),
  'schedules.update': takes({
    scheduleId: serial,
    name: name.optional(),
    timing: timing.optional(),
    settings: operationSettings.optional(),
    enabled: z.boolean().optional(),
  }).gives<Schedule>(),
  /** Its past runs stay. */
  'schedules.delete': takes({ scheduleId: serial }).gives<null>(),
};
