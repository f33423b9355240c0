import { z } from 'zod';
import { checkSpec } from '@shared/checks/check';
import { AssayError } from '@shared/errors';
import type { RuleSummary } from '@shared/rules/rule';
import { withoutNulls } from '../bodies';
import { optional } from './fields';

/** A rule bound to columns. Beyond the reference's fields, it takes those of a check. */
export const match = z.preprocess(
  withoutNulls,
  z.object({
    ruleName: optional(z.string()),
    ruleId: optional(z.string()),
    groupName: optional(checkSpec.shape.name.unwrap()),
    inputMap: z.record(z.string(), z.string()).default({}),
    ...checkSpec.pick({ params: true, severity: true, coverage: true, filter: true, join: true }).shape,
  }),
);

export function toSpec(catalog: RuleSummary[], given: z.output<typeof match>, place: number) {
  const { ruleName, ruleId, groupName, inputMap, ...settings } = given;
  const refuse = (field: string, fault: string) =>
    new AssayError('invalid_input', `matches.${place}.${field}: ${fault}`);
  const wanted = ruleId ?? ruleName;
  if (wanted === undefined) throw refuse('ruleId', 'give a ruleId or a ruleName.');
  const rule = catalog.find(({ id, name }) => id === wanted || name.toLowerCase() === wanted.toLowerCase());
  if (!rule) throw refuse(ruleId ? 'ruleId' : 'ruleName', `there is no built-in or published rule named ${wanted}.`);

  const inputs = rule.inputs.map(({ name }) => name);
  const others = Object.keys(inputMap).filter((name) => !inputs.includes(name));
  if (inputs.some((name) => !Object.hasOwn(inputMap, name)) || (others.length > 0 && !rule.moreColumns))
    throw refuse('inputMap', `${rule.name} takes ${inputs.join(', ') || 'no input'}.`);
  const columns = [...inputs, ...others].map((name) => inputMap[name]!);
  return { rule: rule.name, ...(groupName && { name: groupName }), columns, ...settings };
}
