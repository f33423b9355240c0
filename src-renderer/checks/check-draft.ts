import type { CheckSpec } from '@shared/checks/check';
import type { RuleSummary } from '@shared/rules/rule';

export const blankSpec: CheckSpec = { rule: '', columns: [], params: {}, severity: 'error', coverage: 1 };

/** An input takes the column that has its name, or else the one that was in its place. */
export function columnsFor({ inputs, moreColumns }: RuleSummary, chosen: string[], names: string[]): string[] {
  if (moreColumns && inputs.length <= 1) return inputs.length === 0 ? [] : chosen.filter(Boolean);
  const plain = (name: string) => name.toLowerCase().replace(/^in_|[\s_-]/g, '');
  return inputs.map(({ name }, index) => chosen[index] || (names.find((other) => plain(other) === plain(name)) ?? ''));
}

/** Leaves out what the form hides for this rule, and what was left blank. */
export function finished(spec: CheckSpec, rule: RuleSummary, fileLevel: boolean): CheckSpec {
  return {
    ...spec,
    rule: rule.name,
    name: spec.name?.trim() || undefined,
    columns: fileLevel ? spec.columns.slice(0, rule.inputs.length) : spec.columns,
    params: Object.fromEntries(
      Object.entries(spec.params).filter(([given]) => rule.parameters.some(({ name }) => name === given)),
    ),
    coverage: fileLevel ? 1 : spec.coverage,
    filter: !fileLevel && spec.filter?.trim() ? spec.filter : undefined,
    join: rule.kind === 'CROSS_TABLE' ? spec.join : undefined,
    fileLevel: (fileLevel && !rule.fromProfile) || undefined,
  };
}
