import { z } from 'zod';
import {
  expression,
  ruleDefinition,
  sample,
  type ExpressionProblem,
  type Rule,
  type RuleSummary,
  type RuleTest,
} from './rule';
import { datasetId, id, takes } from '../takes';

const ruleId = id;

/** A check, or a step of a pipeline, that would stop working if a rule's draft were published. */
export interface Breakage {
  title: string;
  message: string;
  pipeline: { name: string; running: boolean } | null;
}

export const rules = {
  /** Everything that a check can be made from: the built-in rules, then the published ones. */
  'rules.catalog': takes({}).gives<RuleSummary[]>(),
  'rules.enable': takes({ name: z.string(), enabled: z.boolean() }).gives<null>(),

  /** The workspace's own rules, by name. */
  'rules.list': takes({}).gives<Rule[]>(),
  'rules.get': takes({ ruleId }).gives<Rule>(),
  /** Saves a draft: of a new rule, or of the one with `ruleId`. */
  'rules.save': takes({ ruleId: ruleId.optional(), definition: ruleDefinition }).gives<Rule>(),
  'rules.breakages': takes({ ruleId }).gives<Breakage[]>(),
  /**
   * Checks and pipelines stay bound by the names of the inputs. Refused, as a `conflict`, if the draft does not compile,
   * if one of its examples has another result, or if it breaks a running pipeline or, without `force`, a check.
   */
  'rules.publish': takes({ ruleId, force: z.boolean().default(false) }).gives<Rule>(),
  /** Goes back to the published form. */
  'rules.discardDraft': takes({ ruleId }).gives<Rule>(),
  /** Refused while a check that is not archived uses the rule. */
  'rules.delete': takes({ ruleId }).gives<null>(),

  /**
   * Tries a rule on sample rows, and stores nothing. `rule` is a definition, or the name of a rule in the catalog that
   * needs no other dataset. With `like`, each input is read as that column of a dataset is: its decimal mark, date
   * order and missing-value markers. A test with a `slot` stops the one before it in that slot.
   */
  'rules.test': takes({
    rule: z.union([z.string(), ruleDefinition]),
    ...sample.shape,
    /** They are judged by the rule: a built-in one may take a list or pairs. */
    parameterValues: z.record(z.string(), z.unknown()).default({}),
    like: z.strictObject({ datasetId, columns: z.record(z.string(), z.string()) }).optional(),
    /** A marker such as `N/A` or `?` is a misfit, and not a missing value, in an input that is not text. */
    strictTypes: z.boolean().default(false),
    slot: z.string().optional(),
  }).gives<RuleTest>(),
  /** What is wrong with an expression over a dataset's columns, such as a check's filter. */
  'rules.checkExpression': takes({
    datasetId,
    expression,
    gives: z.enum(['condition', 'number']).default('condition'),
  }).gives<ExpressionProblem | null>(),
};
