import type { RuleSummary } from '@shared/rules/rule';
import { useValue } from '../state/answers';

/** The built-in rules, then the published ones. Undefined until they are known. */
export const useRuleCatalog = (): RuleSummary[] | undefined => useValue('rules.catalog', {});

/** A fix is a step, so the rule that 0.1.0 saved fixes under is offered only to a check that already has it. */
export const useOfferedRules = (inUse?: string): RuleSummary[] =>
  useRuleCatalog()?.filter(({ name }) => name !== 'cleanse_cells' || name === inUse) ?? [];

/** The names of every other rule, built in or not. */
export function useTakenNames(ruleId?: string): string[] {
  const builtIn = useRuleCatalog()?.filter(({ id }) => id === null) ?? [];
  const others = useValue('rules.list', {})?.filter(({ id }) => id !== ruleId) ?? [];
  return [...builtIn, ...others, ...others.flatMap(({ draft }) => draft ?? [])].map(({ name }) => name);
}
