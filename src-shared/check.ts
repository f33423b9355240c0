import { z } from 'zod';
import { cellText, expression } from './rule';

const lowerCase = <const Word extends string>(words: readonly Word[]) =>
  z.preprocess((given: Word) => (typeof given === 'string' ? given.trim().toLowerCase() : given), z.enum(words));

/** One name may stand without a list. */
const columns = z.union([z.array(cellText), cellText.transform((name) => [name])]);

/** A rule bound to columns. */
export const checkSpec = z.strictObject({
  rule: z.string().trim().min(1),
  /** What reports call it. Without one, it is named after its rule and columns. */
  name: z.string().trim().min(1).max(80).optional(),
  /** One for each of the rule's inputs, in order. */
  columns: columns.default([]),
  /** They are judged by the rule, so that a wrong one breaks only its own check. */
  params: z.record(z.string(), z.unknown()).default({}),
  severity: lowerCase(['error', 'warning']).default('error'),
  /** The share of rows that must pass. */
  coverage: z.number().min(0).max(1, 'is a share from 0 to 1, such as 0.95').default(1),
  /** An expression over the dataset's columns. Only the rows for which it holds are checked. */
  filter: expression.optional(),
  /** For a cross-table rule: the other dataset, the key column in each, and a column for each joined input. */
  join: z.strictObject({ dataset: cellText, parentKey: cellText, joinedKey: cellText, columns }).optional(),
  /** Makes `unique` a file-level rule, as the other six kinds always are. */
  fileLevel: z.boolean().optional(),
});
export type CheckSpec = z.output<typeof checkSpec>;

/** Only active checks run. */
export const checkStatus = z.enum(['draft', 'active', 'archived']);
export type CheckStatus = z.infer<typeof checkStatus>;

export interface Check {
  id: string;
  /** Null for a file-level rule that applies to every import. */
  datasetId: string | null;
  spec: CheckSpec;
  /** Its name, or a sentence such as "email is filled". */
  title: string;
  status: CheckStatus;
  createdAt: string;
  updatedAt: string;
}

export interface Suggestion {
  spec: CheckSpec;
  title: string;
  /** Why it is proposed, in a sentence. */
  reason: string;
}

export const severityWeights = { error: 2, warning: 1 } as const;
