import type { CheckSpec } from './check';
import type { RowFilter } from '../rows/rows';
import type { Category, RuleDefinition } from '../rules/rule';
import type { Verdict } from './verdict';

/** One of the things that a check can find in a row. */
export interface Outcome {
  /** The row's `tag_value`. */
  tag: string;
  category: Category;
  /** A sentence that holds no value from the data. */
  reason: string;
  /** `filtered` rows were left out by the check's filter. For `error` rows the rule could not be computed. */
  kind?: 'filtered' | 'error' | 'mistyped';
  /** The index of the condition that held, in a rule of the user's. */
  condition?: number;
  count: number;
}

export interface RuleOutput {
  /** Starts with `out_`. */
  name: string;
  /** The column whose cleansed form it is. Where there is nothing to mend, or no way to, it has that column's text. */
  replaces: number | null;
}

export interface CheckResult extends CheckSpec {
  /** Null for a check that was given for one run. */
  checkId: string | null;
  /** It is one of the workspace's checks for every import. */
  everyImport: boolean;
  /** Its rule cannot fail, so it counts in no score. */
  unscored?: true;
  title: string;
  /** `error` means that it could not be computed, for all rows or for some. */
  status: 'passed' | 'failed' | 'skipped' | 'error';
  message: string;
  columnIndexes: number[];
  /** The rows that were checked. Like the next three, it is null for a check of the table as a whole. */
  countRows: number | null;
  countFailed: number | null;
  countErrors: number | null;
  countCleansed: number | null;
  /** From 0 to 1: its part in `dqScore`. Null if it has none. */
  passRate: number | null;
  /** Empty for a check of the table as a whole. A row's result is an index into it; some have a `count` of 0. */
  outcomes: Outcome[];
  outputs: RuleOutput[];
  /** For a check of the table as a whole that failed, the rows to blame, if there are any. */
  evidence: RowFilter[] | null;
  /** `COLUMN[RULE].csv`, or `NAME[RULE].csv` for a check with a name. No two in an analysis are the same. */
  fileName: string;
}

export interface Scores {
  dqScore: number | null;
  qualityScore: number | null;
}

export interface AnalysisSummary extends Scores {
  id: string;
  datasetId: string;
  versionId: string;
  createdAt: string;
  requestedBy: string;
  countRows: number;
  countChecks: Record<CheckResult['status'], number>;
  /** As it was at the run. The dataset's own verdict also knows what has changed since. */
  verdict: Verdict;
}

/** The result of running checks on a version. It never changes. */
export interface Analysis extends AnalysisSummary {
  /** Rows that fail at least one check. */
  countFailingRows: number;
  checks: CheckResult[];
  /** The user's rules, as they were. */
  rules: RuleDefinition[];
}

/** What a recipe found in one dataset or several, with its checks in the recipe's order. */
export interface RecipeReport extends Scores {
  verdict: Verdict;
  checks: (CheckResult & { dataset: string })[];
  analyses: { id: string; dataset: string }[];
}

export const hasRowResults = (check: CheckResult): boolean => check.outcomes.length > 0;

/** The columns that a check adds to each row. */
export const fieldsOf = (check: CheckResult): string[] =>
  hasRowResults(check) ? [...check.outputs.map(({ name }) => name), 'tag_value', 'tag_category'] : [];
