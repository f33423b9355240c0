import type { Analysis } from '@shared/checks/analysis';
import { fingerprintOf, type Check, type CheckSpec } from '@shared/checks/check';
import type { Rule, RuleSummary } from '@shared/rules/rule';
import { foundIn, type Found } from './results';

/** A line of the list: a check, what a run found for it, or both. */
export interface Line {
  key: string;
  label: string;
  spec: CheckSpec;
  everyImport: boolean;
  check?: Check;
  found?: Found;
  /** Why `found` may be out of date, such as "Edited since the run". */
  outdated?: string;
}

interface RulesNow {
  rules: Rule[];
  catalog: RuleSummary[];
}

function changeSince({ analysis, result }: Found, check: Check, { rules, catalog }: RulesNow): string | undefined {
  if (result.status !== 'skipped' && catalog.some(({ name, enabled }) => name === check.spec.rule && !enabled))
    return 'Rule switched off since the run';
  if (check.updatedAt > analysis.createdAt && fingerprintOf(check.spec) !== fingerprintOf(result))
    return 'Edited since the run';
  const now = rules.find(({ name }) => name === check.spec.rule)?.published;
  const then = analysis.rules.find(({ name }) => name === check.spec.rule);
  const logic = (rule: object) => JSON.stringify({ ...rule, description: undefined, examples: undefined });
  return now && then && logic(now) !== logic(then) ? 'Rule changed since the run' : undefined;
}

export function linesOfChecks(checks: Check[], analysis: Analysis | undefined, rules: RulesNow): Line[] {
  const byId = new Map(foundIn(analysis).map((found) => [found.result.checkId, found]));
  return checks.map((check) => {
    const found = check.status === 'active' ? byId.get(check.id) : undefined;
    const { id: key, title: label, spec, datasetId } = check;
    const outdated = found && changeSince(found, check, rules);
    return { key, label, spec, everyImport: datasetId === null, check, found, outdated };
  });
}

export const linesOfRun = (analysis: Analysis | undefined): Line[] =>
  foundIn(analysis).map((found) => {
    const { title: label, everyImport } = found.result;
    return { key: `${found.analysis.id} ${found.index}`, label, spec: found.result, everyImport, found };
  });
