import type { CheckSpec } from './check';
import type { CheckChange, Difference } from '../operations/operation';
import { formatShare, quoted } from '../wording';

const mostNamed = 5;

/** How two checks of one rule and the same columns differ. */
export function differencesOf(before: CheckSpec, after: CheckSpec): Difference[] {
  const settingsOf = ({ params, coverage, severity }: CheckSpec): CheckSpec['params'] => ({
    ...params,
    coverage,
    severity,
  });
  const [old, fresh] = [settingsOf(before), settingsOf(after)];
  return Object.keys({ ...old, ...fresh })
    .map((setting) => ({ setting, before: old[setting] ?? null, after: fresh[setting] ?? null }))
    .filter((values) => JSON.stringify(values.before) !== JSON.stringify(values.after));
}

function describeLists(before: unknown[], after: unknown[]): string {
  const only = (verb: string, list: unknown[], other: unknown[]) => {
    const known = new Set(other);
    const items = list.filter((item) => !known.has(item));
    const named = items.slice(0, mostNamed).map((item) => quoted(String(item)));
    const more = items.length > mostNamed ? ` and ${items.length - mostNamed} more` : '';
    return items.length > 0 ? [`${verb} ${named.join(', ')}${more}`] : [];
  };
  return [...only('gains', after, before), ...only('loses', before, after)].join(', and ') || 'is in another order';
}

/** Such as "max from 40 to 4000; rows that must pass from 100% to 97%". */
export const describeDifferences = (differences: Difference[]): string =>
  differences
    .map(({ setting, before, after }) => {
      if (Array.isArray(before) && Array.isArray(after)) return `the list ${describeLists(before, after)}`;
      if (setting === 'coverage')
        return `rows that must pass from ${formatShare(Number(before))} to ${formatShare(Number(after))}`;
      const shown = (value: unknown) =>
        (typeof value === 'string' ? value : JSON.stringify(value ?? undefined)) ?? 'none';
      return `${setting.replaceAll('_', ' ')} from ${shown(before)} to ${shown(after)}`;
    })
    .join('; ');

export const changeLabels: Record<CheckChange['action'], string> = {
  added: 'Added',
  changed: 'Changed',
  archived: 'Archived',
  suggested: 'Change suggested',
  kept: 'Kept',
};

/** What follows the label. */
export function describeChange({ title, failing, differences }: CheckChange): string {
  const details = differences.length > 0 ? `: ${describeDifferences(differences)}` : '';
  return `${title}${details}.${failing ? ' It fails, so it stays as it is.' : ''}`;
}
