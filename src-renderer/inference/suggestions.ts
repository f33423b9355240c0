import type { Check, CheckSpec, CheckStatus, Suggestion } from '@shared/checks/check';
import { call } from '../transport';

/** Something to accept or dismiss: a rule that suits the profile, or an inferred `check` that is stored as a draft. */
export interface Offer {
  key: string;
  label: string;
  reason: string;
  spec: CheckSpec;
  check?: Check;
  /** The check that it is a change to, and whether that was failing. */
  change?: { old: Check; failing: boolean };
}

export const isSuggestion = ({ inferred, status }: Check): boolean => inferred !== undefined && status === 'draft';

function offerOf(check: Check, checks: Check[]): Offer {
  const { reason, replaces } = check.inferred!;
  const old = replaces && checks.find(({ id }) => id === replaces.checkId);
  const change = old && { old, failing: replaces.failing };
  return { key: check.id, label: check.title, reason, spec: check.spec, check, change };
}

export const offersOf = (suggestions: Suggestion[], checks: Check[]): Offer[] => [
  ...suggestions.map(({ spec, title, reason }) => ({ key: JSON.stringify(spec), label: title, reason, spec })),
  ...checks.filter(isSuggestion).map((check) => offerOf(check, checks)),
];

export async function settle(datasetId: string, offers: Offer[], status: CheckStatus): Promise<void> {
  const checkIds = offers.flatMap(({ check }) => check?.id ?? []);
  const specs = offers.flatMap(({ check, spec }) => (check ? [] : spec));
  if (checkIds.length > 0) await call('checks.setStatus', { datasetId, checkIds, status });
  if (specs.length > 0) await call('checks.add', { datasetId, specs, status });
}
