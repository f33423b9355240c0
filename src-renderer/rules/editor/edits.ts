import { expressionOf, renameInForm, type ConditionForm, type Declared } from '@shared/rules/condition-form';
import { renameIn } from '@shared/rules/expression-text';
import type { RuleDefinition } from '@shared/rules/rule';
import { keys, type Cells, type Examples, type Sheet } from '../sample/sheet';
import { freeName } from '../wording';

/** A rule being written, and the rows beside it. Every edit keeps the two consistent, and the rule valid. */
export interface Work {
  rule: RuleDefinition;
  sheet: Sheet;
}
export type Edit = (work: Work) => Work;
export type Condition = RuleDefinition['conditions'][number];
export type List = 'inputs' | 'joinedInputs' | 'parameters';

export const declaredIn = (rule: RuleDefinition): Declared => [
  ...rule.inputs,
  ...rule.joinedInputs,
  ...rule.parameters,
];
export const namesOf = (list: readonly { name: string }[]): string[] => list.map(({ name }) => name);

/** The input that an output replaces by its name alone. */
export const impliedInput = (output: string, { inputs }: RuleDefinition): string | undefined =>
  namesOf(inputs).find((name) => output === `out_${name}` || output === name.replace(/^in_/, 'out_'));

/** The form of a condition, while it still says what the expression says. */
export const formOf = ({ form, when }: Condition, declared: Declared): ConditionForm | undefined =>
  form && expressionOf(form, declared).when === when ? form : undefined;

export const newForm = (declared: Declared, match: ConditionForm['match'] = 'all'): ConditionForm => ({
  match,
  items: [{ left: { name: declared[0]!.name }, operator: 'isMissing', right: [] }],
});

export function newCondition(declared: Declared, others: Condition[]): Condition {
  const form = newForm(declared);
  const name = freeName(`Condition ${others.length + 1}`, namesOf(others), '.');
  return { name, form, when: expressionOf(form, declared).when, result: 'INVALID' };
}

export function newRule(name: string) {
  const inputs = [{ name: 'value', dataType: 'STRING' as const }];
  return { name, inputs, conditions: [newCondition(inputs, [])] };
}

export const changing =
  (change: Partial<RuleDefinition>): Edit =>
  (work) => ({ ...work, rule: { ...work.rule, ...change } });

/** Changes what is declared, and writes the forms' expressions anew. */
export const declaring =
  (change: Partial<RuleDefinition>, renamed?: [name: string, newName: string]): Edit =>
  ({ rule: before, sheet }) => {
    const rule = { ...before, ...change };
    const inText = (text: string) => (renamed ? renameIn(text, ...renamed) : text);
    const conditions = before.conditions.map((condition) => {
      const shown = formOf(condition, declaredIn(before));
      if (!shown) return { name: condition.name, result: condition.result, when: inText(condition.when) };
      const form = renamed ? renameInForm(shown, ...renamed) : shown;
      return { ...condition, form, when: expressionOf(form, declaredIn(rule)).when };
    });
    const outputs = rule.outputs.map((output) => ({ ...output, expression: inText(output.expression) }));
    return { rule: { ...rule, conditions, outputs }, sheet };
  };

/** Changes the sample rows and the saved examples alike. */
function inSamples({ rule, sheet }: Work, change: (rows: Examples) => Partial<Examples>): Work {
  const examples = rule.examples && { ...rule.examples, ...change(rule.examples) };
  return { rule: { ...rule, examples }, sheet: { ...sheet, ...change(sheet) } };
}

/** Gives what is under `name` a new one, or with null drops it. */
const rekeyed = (cells: Cells, name: string, newName: string | null): Cells =>
  Object.fromEntries<string>(
    Object.entries(cells).flatMap(([key, text]) => (key !== name ? [[key, text]] : newName ? [[newName, text]] : [])),
  );

/** Renames an input or a parameter, or with null removes it. */
export const renaming =
  (list: List, index: number, newName: string | null): Edit =>
  ({ rule, sheet }) => {
    const entry = rule[list][index]!;
    const { name } = entry;
    const follow = (other?: string) => (other === name ? (newName ?? undefined) : other);
    const change = {
      [list]: newName ? rule[list].with(index, { ...entry, name: newName }) : rule[list].toSpliced(index, 1),
      groupByInputs: rule.groupByInputs.flatMap((input) => follow(input) ?? []),
      outputs: rule.outputs.map((output) => ({
        ...output,
        replaces: follow(output.replaces ?? impliedInput(output.name, rule)),
      })),
    };
    const like = sheet.like && { ...sheet.like, columns: rekeyed(sheet.like.columns, name, newName) };
    const work = declaring(change, newName ? [name, newName] : undefined)({ rule, sheet: { ...sheet, like } });
    return inSamples(work, (rows) => {
      if (list === 'parameters') return { parameterValues: rekeyed(rows.parameterValues, name, newName) };
      const [part, key] =
        list === 'inputs' ? (['records', 'parentKey'] as const) : (['joinedRecords', 'joinedKey'] as const);
      const isKey = rows.join?.[key] === name;
      const to = newName ?? (isKey ? keys[key] : null);
      const join = isKey ? { ...rows.join!, [key]: to } : rows.join;
      return { [part]: rows[part].map((cells) => rekeyed(cells, name, to)), join };
    });
  };

/** Renames an output, or with null removes it. */
export const renamingOutput =
  (index: number, newName: string | null): Edit =>
  (work) => {
    const { outputs } = work.rule;
    const output = outputs[index]!;
    const change = newName ? outputs.with(index, { ...output, name: newName }) : outputs.toSpliced(index, 1);
    return inSamples(changing({ outputs: change })(work), ({ expected }) => ({
      expected: expected.map((one) =>
        one?.outputs ? { ...one, outputs: rekeyed(one.outputs, output.name, newName) } : one,
      ),
    }));
  };

export const changingKind =
  (kind: RuleDefinition['kind']): Edit =>
  (work) => {
    const joins = kind === 'CROSS_TABLE';
    const name = freeName('joined_value', namesOf(declaredIn(work.rule)));
    const joinedInputs = joins ? [{ name, dataType: 'STRING' as const }] : [];
    const inputs = namesOf(work.rule.inputs);
    return inSamples(declaring({ kind, joinedInputs, groupByInputs: [] })(work), ({ records }) => ({
      records: records.map((cells) =>
        Object.fromEntries(Object.entries(cells).filter(([key]) => inputs.includes(key))),
      ),
      joinedRecords: joins ? [{}] : [],
      join: joins ? keys : undefined,
    }));
  };
