import { toFailure, type Failure } from '@shared/errors';
import type { Rule } from '@shared/rules/rule';
import { useEffect } from 'react';
import { create } from 'zustand';
import { call, host } from '../transport';
import { useRuleCatalog } from './catalog';

export const useOwnRules = create<{ rules?: Rule[]; failure?: Failure }>(() => ({}));

export const loadOwnRules = (): Promise<void> =>
  call('rules.list', {}).then(
    (rules) => useOwnRules.setState({ rules }, true),
    (error) => useOwnRules.setState({ failure: toFailure(error) }),
  );

export function useFollowOwnRules(): void {
  useEffect(() => {
    void loadOwnRules();
    return host.listen((event) => event.type === 'rules' && void loadOwnRules());
  }, []);
}

/** The names of every other rule, built in or not. */
export function useTakenNames(ruleId?: string): string[] {
  const builtIn = useRuleCatalog()?.filter(({ id }) => id === null) ?? [];
  const others = useOwnRules(({ rules }) => rules)?.filter(({ id }) => id !== ruleId) ?? [];
  return [...builtIn, ...others, ...others.flatMap(({ draft }) => draft ?? [])].map(({ name }) => name);
}
