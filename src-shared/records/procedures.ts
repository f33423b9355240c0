import { z } from 'zod';
import type { Category } from '../rules/rule';
import { takes } from '../takes';

/** What one user's transactions found with one rule on one day. The records themselves are never stored. */
export interface TransactionCounts extends Record<`count${Capitalize<Lowercase<Category>>}`, number> {
  day: string;
  rule: string;
  requestedBy: string;
  countRequests: number;
  countRecords: number;
}

/** Checked by hand, since a schema would take longer over 100,000 records than the rule does. */
const rows = z.custom<string[][] | Record<string, unknown>[]>(Array.isArray, 'must be an array');

export const records = {
  /**
   * Runs one rule, by its name or id, on records. Each is a list of texts in the order of the rule's inputs, or an object
   * of values by input name. `columns` are the rule's outputs, `tag_value` and `tag_category`.
   */
  'records.judge': takes({
    rule: z.string().min(1),
    params: z.record(z.string(), z.unknown()).default({}),
    rows,
  }).gives<{ columns: string[]; rows: string[][] }>(),
  /** The view `watchdog_dqstats_trans_dtl`, newest first. */
  'records.counts': takes({ limit: z.int().min(1).max(10_000).default(1000), offset: z.int().min(0).default(0) }).gives<
    TransactionCounts[]
  >(),
};
