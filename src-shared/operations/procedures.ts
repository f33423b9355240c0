import { z } from 'zod';
import { serial } from '../datastores/datastore';
import { operationFilter, operationSettings, type Operation, type OperationDetail } from './operation';
import { takes } from '../takes';

const operationId = serial;
const filter = operationFilter.prefault({});

export const operations = {
  /** Answers at once, while it runs. `operation` events follow it, and a notification says when it ends. */
  'operations.run': takes({ settings: operationSettings }).gives<Operation>(),
  'operations.get': takes({ operationId }).gives<OperationDetail>(),
  /** Answers when it has ended, however it ended. */
  'operations.wait': takes({ operationId }).gives<OperationDetail>(),
  /** `total` counts all that fit the filter. */
  'operations.list': takes({
    filter,
    sort: z.enum(['created', 'duration']).default('created'),
    descending: z.boolean().default(true),
    offset: z.int().min(0).default(0),
    limit: z.int().min(1).max(500).default(50),
  }).gives<{ items: Operation[]; total: number }>(),
  /** For a calendar: the days that have runs, oldest first, as `2024-05-31`. The filter's own `day` is ignored. */
  'operations.days': takes({ filter }).gives<{ day: string; count: number }[]>(),
  /** Answers once it has stopped. */
  'operations.abort': takes({ operationId }).gives<Operation>(),
  /** Carries on with one that is `aborted`, under the same id, and skips the tables that it finished. */
  'operations.resume': takes({ operationId }).gives<Operation>(),
  /** A new operation with the same settings. */
  'operations.rerun': takes({ operationId }).gives<Operation>(),
  /** Removes one that has ended, with its results: a scan's analyses, or the versions that only a profile uses. Checks stay. */
  'operations.delete': takes({ operationId }).gives<null>(),
};
