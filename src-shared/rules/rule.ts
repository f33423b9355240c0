import { z } from 'zod';
import { conditionForm } from './condition-form';
import { limits } from '../limits';

export const dataTypes = ['STRING', 'INTEGER', 'DECIMAL', 'BOOLEAN', 'DATE', 'DATETIME'] as const;
export type DataType = (typeof dataTypes)[number];

/** A row fails a check exactly when its category is `INVALID`. */
export type Category = 'VALID' | 'CLEANSED' | 'INVALID' | 'MISSING';

/** Takes a word in any case, as people type it. */
const word = <const Word extends string>(words: readonly Word[]) =>
  z.preprocess((given: Word) => (typeof given === 'string' ? given.trim().toUpperCase() : given), z.enum(words));

/** A cell's text. JSON and YAML may also give a number, a boolean, or null for a missing one. */
export const cellText = z
  .union([z.string(), z.number(), z.boolean(), z.null()])
  .transform((value) => String(value ?? ''));

const name = z.string().trim().min(1, 'must not be blank').max(200);
const result = word(['VALID', 'INVALID']);
const input = z.strictObject({ name, dataType: word(dataTypes) });
export const expression = z
  .string()
  .max(limits.expressionLength, `an expression may have at most ${limits.expressionLength} characters`);
const record = z.record(z.string(), cellText);

/** Rows to try a rule on, as text by input name. What a row leaves out is missing. */
export const sample = z.strictObject({
  records: z.array(record),
  parameterValues: record.default({}),
  joinedRecords: z.array(record).default([]),
  /** The names under which the records and the joined records carry their keys. */
  join: z.strictObject({ parentKey: name, joinedKey: name }).optional(),
});
export type Sample = Omit<z.output<typeof sample>, 'parameterValues'> & {
  parameterValues: Record<string, unknown>;
  strictTypes?: boolean;
};

const fields = z.strictObject({
  name,
  description: z.string().max(2000).default(''),
  kind: word(['ROW', 'AGGREGATION', 'CROSS_TABLE']).default('ROW'),
  inputs: z.array(input).min(1, 'a rule needs an input').max(100),
  parameters: z
    .array(input.extend({ default: cellText.optional() }))
    .max(100)
    .default([]),
  groupByInputs: z.array(name).default([]),
  joinedInputs: z.array(input).max(100).default([]),
  /** The first that holds decides the row. `form` is how the editor shows `when`, and is never evaluated. */
  conditions: z
    .array(z.strictObject({ name, when: expression, result, form: conditionForm.optional() }))
    .max(100)
    .default([]),
  otherwise: result.default('VALID'),
  /** An output that `replaces` an input is its cleansed form. `out_x` replaces `x` or `in_x` without being told. */
  outputs: z
    .array(
      z.strictObject({
        name: name.regex(/^out_./, 'the name of an output starts with out_'),
        expression,
        replaces: name.optional(),
      }),
    )
    .max(100)
    .default([]),
  /** Publishing runs these. `expected` has an entry for each record, or null where anything will do. */
  examples: sample
    .extend({
      expected: z.array(z.strictObject({ result, outputs: record.optional() }).nullable()).default([]),
    })
    .optional(),
});

/** A rule as its author writes it. Its expressions need not compile until it is tested or published. */
export const ruleDefinition = fields.superRefine((rule, context) => {
  const refuse = (path: PropertyKey[], message: string) => context.addIssue({ code: 'custom', path, message });
  const distinct = (lists: readonly ('inputs' | 'parameters' | 'joinedInputs' | 'conditions' | 'outputs')[]) => {
    const seen = new Set<string>();
    for (const list of lists) {
      for (const [index, { name }] of rule[list].entries()) {
        if (seen.has(name.toLowerCase())) refuse([list, index, 'name'], `the name ${name} is used twice`);
        seen.add(name.toLowerCase());
      }
    }
  };
  distinct(['inputs', 'parameters', 'joinedInputs']);
  distinct(['conditions']);
  distinct(['outputs']);
  const needsInput = (given: string | undefined, ...path: PropertyKey[]) => {
    if (given !== undefined && !rule.inputs.some(({ name }) => name === given))
      refuse(path, `${given} is not one of the inputs`);
  };
  rule.groupByInputs.forEach((given, index) => needsInput(given, 'groupByInputs', index));
  rule.outputs.forEach(({ replaces }, index) => needsInput(replaces, 'outputs', index, 'replaces'));
  if (rule.kind !== 'AGGREGATION' && rule.groupByInputs.length > 0)
    refuse(['groupByInputs'], 'only a rule of the kind AGGREGATION groups its rows');
  if ((rule.kind === 'CROSS_TABLE') !== rule.joinedInputs.length > 0)
    refuse(['joinedInputs'], 'a rule has joined inputs if, and only if, its kind is CROSS_TABLE');
});
export type RuleDefinition = z.output<typeof ruleDefinition>;

/** A rule in the workspace. Edits go to `draft`, and checks use `published`. It always has at least one of them. */
export interface Rule {
  id: string;
  /** That of the published form, if there is one. */
  name: string;
  draft: RuleDefinition | null;
  published: RuleDefinition | null;
  createdAt: string;
  updatedAt: string;
  publishedAt: string | null;
}

/**
 * `list` is an array of texts, `pairs` an object of them, and `rows` an array of lists. `time` is an ISO date or time. `column` names a column of
 * the check's own dataset, `dataset` another dataset, and `datasetColumn` a column of that one. An `expression` is over
 * the check's own columns, by name.
 */
export type ParameterKind =
  | 'number'
  | 'integer'
  | 'boolean'
  | 'text'
  | 'time'
  | 'pattern'
  | 'choice'
  | 'list'
  | 'pairs'
  | 'rows'
  | 'column'
  | 'dataset'
  | 'datasetColumn'
  | 'expression';

export interface Parameter {
  name: string;
  label: string;
  kind: ParameterKind;
  required: boolean;
  default?: string | number | boolean;
  choices?: readonly string[];
}

export type RuleGroup = 'values' | 'rows' | 'table' | 'cleanser' | 'comparison' | 'custom';

/** What a check can be made from: a built-in rule, or the published form of one of the workspace's. */
export interface RuleSummary {
  name: string;
  /** For a rule of the workspace's. */
  id: string | null;
  title: string;
  description: string;
  group: RuleGroup;
  kind: RuleDefinition['kind'];
  /** One column is bound to each, in order. A `dataType` of null takes any column. */
  inputs: { name: string; dataType: DataType | null }[];
  /** It takes any number of columns beyond its inputs. */
  moreColumns: boolean;
  /** It reads only the profile, so it takes no filter, and its column may be absent. */
  fromProfile: boolean;
  /** It can be judged from the profile, with `fileLevel`, and so apply to every import. */
  fileLevel: boolean;
  joinedInputs: { name: string; dataType: DataType }[];
  parameters: Parameter[];
  outputs: string[];
  /** A rule that is switched off is not suggested, and its checks are skipped. */
  enabled: boolean;
}

/** Why an expression does not compile. `from` and `to` index the expression as a JavaScript string. */
export interface ExpressionProblem {
  message: string;
  from: number;
  to: number;
}

export interface RuleProblem extends ExpressionProblem {
  part: 'conditions' | 'outputs';
  index: number;
}

/** A sample value that does not fit its type. `row` counts from 0, and is null for a parameter. */
export interface Misfit {
  part: 'records' | 'joinedRecords' | 'parameterValues';
  row: number | null;
  name: string;
  message: string;
}

export interface RowResult {
  /** `MISTYPED` is a row with a value that does not fit its type; in an analysis it fails. */
  outcome: 'CONDITION_MATCHED' | 'FALLBACK' | 'MISTYPED' | 'ERROR';
  /** The index of the condition that held. */
  condition: number | null;
  /** Null for an `ERROR`. */
  result: 'VALID' | 'INVALID' | null;
  category: Category | null;
  tag: string;
  /** The reason in a sentence, or what went wrong. */
  message: string;
  outputs: Record<string, string>;
}

/** With `problems`, or a misfit among the parameters, nothing is evaluated and `results` is empty. */
export interface RuleTest {
  problems: RuleProblem[];
  misfits: Misfit[];
  results: RowResult[];
}
