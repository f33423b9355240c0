import type { CheckSpec } from '@shared/checks/check';
import { renameIn } from '@shared/rules/expression-text';
import type { PipelineStep } from '@shared/pipelines/pipeline';
import type { RuleDefinition } from '@shared/rules/rule';

const lists = ['inputs', 'joinedInputs', 'parameters'] as const;
type List = (typeof lists)[number];

const same = (a: string, b: string) => a.toLowerCase() === b.toLowerCase();
const declares = (rule: RuleDefinition, name: string) =>
  lists.some((list) => rule[list].some((each) => same(each.name, name)));
const expressionsOf = ({ conditions, outputs }: RuleDefinition) => [
  ...conditions.map(({ when }) => when),
  ...outputs.map(({ expression }) => expression),
];

/** The old name of each new one. A new name in an old one's place is the same thing only if the logic is the same too. */
function renamesOf(before: RuleDefinition, next: RuleDefinition): Map<string, string> {
  const pairs = lists.flatMap((list) =>
    next[list].flatMap(({ name }, place): [string, string][] => {
      const old = before[list][place]?.name;
      return old !== undefined && !declares(next, old) && !declares(before, name) ? [[name, old]] : [];
    }),
  );
  const renamed = expressionsOf(before).map((text) =>
    pairs.reduce((each, [name, old]) => renameIn(each, old, name), text),
  );
  return new Map(JSON.stringify(renamed) === JSON.stringify(expressionsOf(next)) ? pairs : []);
}

export interface Rebinding {
  check: <Spec extends Pick<CheckSpec, 'rule' | 'columns' | 'params' | 'join'>>(spec: Spec) => Spec;
  step: (step: PipelineStep) => PipelineStep;
}

/**
 * Carries what is bound to one form of a rule over to the next, by name. An input that is new gets `''`, with which
 * nothing runs.
 */
export function rebinding(before: RuleDefinition, next: RuleDefinition): Rebinding {
  const renames = renamesOf(before, next);
  const wasCalled = (name: string, old: string) => same(renames.get(name) ?? name, old);
  const arranged = (list: List, bound: string[]) =>
    next[list].map(({ name }) => bound[before[list].findIndex((old) => wasCalled(name, old.name))] ?? '');
  const renamed = (params: CheckSpec['params']) =>
    Object.fromEntries(
      Object.entries(params).map(([old, value]) => [
        next.parameters.find(({ name }) => wasCalled(name, old))?.name ?? old,
        value,
      ]),
    );
  return {
    check: (spec) => ({
      ...spec,
      rule: next.name,
      columns: arranged('inputs', spec.columns),
      params: renamed(spec.params),
      ...(spec.join && { join: { ...spec.join, columns: arranged('joinedInputs', spec.join.columns) } }),
    }),
    step: ({ fields, params }) => ({ rule: next.name, fields: arranged('inputs', fields), params: renamed(params) }),
  };
}
