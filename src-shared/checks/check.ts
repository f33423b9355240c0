import { z } from 'zod';
import { cellText, expression } from '../rules/rule';

const lowerCase = <const Word extends string>(words: readonly Word[]) =>
  z.preprocess((given: Word) => (typeof given === 'string' ? given.trim().toLowerCase() : given), z.enum(words));

/** One name may stand without a list. */
const columns = z.union([z.array(cellText), cellText.transform((name) => [name])]);

/** A rule bound to columns. */
export const checkSpec = z.strictObject({
  rule: z.string().trim().min(1),
  /** What reports call it. Without one, it is named after its rule and columns. */
  name: z.string().trim().min(1).max(80).optional(),
  /** Why it is there, for whoever reads the recipe. */
  reason: z.string().max(2000).optional(),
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
  /** Judges the table from its profile, where the rule would otherwise judge each row, as `unique` does. */
  fileLevel: z.boolean().optional(),
});
export type CheckSpec = z.output<typeof checkSpec>;

/** All of a check that its results depend on, as text to compare. */
export const fingerprintOf = ({
  rule,
  name,
  columns,
  params,
  severity,
  coverage,
  filter,
  join,
  fileLevel,
}: CheckSpec): string => JSON.stringify([rule, name, columns, params, severity, coverage, filter, join, fileLevel]);

/** The other datasets that a check looks at. */
export const datasetsNamedBy = ({ params, join }: Pick<CheckSpec, 'params' | 'join'>): string[] =>
  [params.dataset, join?.dataset].flatMap((name) =>
    typeof name === 'string' || typeof name === 'number' ? [String(name)] : [],
  );

/** Only active checks run. */
export const checkStatus = z.enum(['draft', 'active', 'archived']);
export type CheckStatus = z.infer<typeof checkStatus>;

export const defaultLevel = 2;
/** 0 infers nothing, and each level includes those below it. */
export const inferenceLevel = z.int().min(0).max(5).default(defaultLevel);

export interface Inference {
  level: number;
  /** Why it is proposed, with the evidence, in a sentence. */
  reason: string;
  /** The share of the rows that it came from that pass. */
  passRate: number;
}

export interface Check {
  id: string;
  /** Null for a file-level rule that applies to every import. */
  datasetId: string | null;
  spec: CheckSpec;
  /** Its name, or a sentence such as "email is filled". */
  title: string;
  status: CheckStatus;
  /** For a check that Assay inferred. As a draft, it is a suggestion. */
  inferred?: Inference & {
    /** By which it is known again, though its limits change. */
    key: string;
    /** The user has changed it, so inference leaves it alone. */
    edited: boolean;
    /** It has failed, so lowering the level keeps it. */
    foundAnomaly: boolean;
    /** It was archived by lowering the level or by a step, so inference may bring it back. */
    outOfLevel: boolean;
    /** A step archived it. It gets this status again when its format is back. */
    statusBeforeSteps?: CheckStatus;
    /** It is a change to that check, whose place it takes if it is accepted. `failing` is of when it was suggested. */
    replaces?: { checkId: string; failing: boolean };
  };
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
