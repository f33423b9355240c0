import type { RuleSummary } from '@shared/rules/rule';
import { useEffect } from 'react';
import { create } from 'zustand';
import { notifyFailure } from '../components/notify';
import { call, host } from '../transport';

const useStore = create<{ catalog: RuleSummary[] | null }>(() => ({ catalog: null }));

export const loadRuleCatalog = (): Promise<void> =>
  call('rules.catalog', {}).then(
    (catalog) => useStore.setState({ catalog }),
    (error) => notifyFailure(error, 'The rules could not be listed'),
  );

let following = false;

/** The built-in rules, then the published ones. Null until they are known. */
export function useRuleCatalog(): RuleSummary[] | null {
  useEffect(() => {
    if (following) return;
    following = true;
    host.listen((event) => event.type === 'rules' && void loadRuleCatalog());
    void loadRuleCatalog();
  }, []);
  return useStore(({ catalog }) => catalog);
}
