import type { CheckResult } from '@shared/checks/analysis';
import { checkSpec, type CheckSpec, type Inference } from '@shared/checks/check';
import { counted } from '@shared/wording';
import { sampleColumns } from '../facts/sample';
import { analyse, oneOff } from '../rules/analyse';
import type { CheckContext, CheckedTable } from '../rules/scan-plan';
import type { Progress } from '../sql/session';
import { commonValues, expectedValues, knownValues } from './categories';
import { equalColumns, orderedColumns } from './comparisons';
import { alwaysFilled, eitherFilled, mostlyFilled } from './completeness';
import { digits, format, usualFormat } from './formats';
import { formulas } from './formulas';
import { uniqueKeys } from './keys';
import { magnitude, notNegative, oneLimit, range, usualSize } from './numbers';
import { disjointKeys, foreignKeys, replicas } from './references';
import type { DatasetFacts, Proposal, Proposer, RelatedDataset } from './proposal';
import { enoughRows, expectedColumns } from './table';
import { earliest, horizon, notFuture, period, rowsPerPeriod } from './times';

const proposersByLevel: Proposer[][] = [
  [],
  [expectedColumns, enoughRows, alwaysFilled, eitherFilled, expectedValues, notNegative, notFuture],
  [uniqueKeys, range, period, format, digits],
  [rowsPerPeriod, earliest, horizon, oneLimit, equalColumns, orderedColumns],
  [formulas, foreignKeys, disjointKeys, replicas],
  [mostlyFilled, knownValues, commonValues, usualFormat, usualSize, magnitude],
];

type Candidate = Pick<Proposal, 'reason' | 'passRate' | 'leastPassRate'> & { spec: CheckSpec; level: number };
export type Inferred = Inference & { spec: CheckSpec };

/** What makes two checks the same check, whatever their limits. It is stored with each inferred check. */
export function identityOf({ rule, columns, params, coverage }: CheckSpec): string {
  const isPartial = coverage < 1 && (rule === 'expectedValues' || rule === 'greaterThan');
  const dataset = rule === 'existsIn' ? undefined : params.dataset;
  return JSON.stringify([rule, columns, params.field_name, dataset, isPartial]).toLowerCase();
}

/** Overflow columns come last, so the others keep their places. */
const withoutOverflow = ({ name, profile }: RelatedDataset): RelatedDataset => ({
  name,
  profile: { ...profile, variables: profile.variables.filter(({ overflow }) => !overflow) },
});

/** What the profile and a sample of the rows suggest, at a level and those below it. */
export async function propose(given: Omit<DatasetFacts, 'columns'>, highest: number): Promise<Candidate[]> {
  if (highest === 0) return [];
  const own = { ...given, ...withoutOverflow(given), related: given.related.map(withoutOverflow) };
  const facts = { ...own, columns: await sampleColumns(own) };
  const candidates: Candidate[] = [];
  for (const [level, proposers] of proposersByLevel.slice(0, highest + 1).entries()) {
    const severity = level === 5 ? 'warning' : 'error';
    for (const proposer of proposers)
      for (const { reason, passRate, leastPassRate, ...spec } of await proposer(facts))
        candidates.push({ spec: checkSpec.parse({ severity, ...spec }), level, reason, passRate, leastPassRate });
  }
  return candidates;
}

/** Runs checks on every row, and keeps only their results. */
export async function tryChecks(
  context: CheckContext,
  table: CheckedTable,
  specs: CheckSpec[],
  progress?: Progress,
): Promise<CheckResult[]> {
  await using session = context.session.scope();
  return (await analyse({ ...context, session }, table, specs.map(oneOff), progress)).checks;
}

/** Tries on every row each candidate that exact counts do not settle, and keeps the first that passes of each kind. */
export async function confirm(
  context: CheckContext,
  table: CheckedTable,
  candidates: Candidate[],
  progress?: Progress,
): Promise<Inferred[]> {
  const enabled = candidates.filter(({ spec }) => context.book.isEnabled(context.book.get(spec)));
  const open = enabled.filter(({ passRate }) => passRate === undefined);
  const specs = open.map(({ spec }) => spec);
  const checks = await tryChecks(context, table, specs, progress);

  const kept = new Map<string, Inferred>();
  for (const candidate of enabled) {
    const { level, leastPassRate = 1 } = candidate;
    let { spec, reason } = candidate;
    const result = checks[open.indexOf(candidate)];
    const passRate = candidate.passRate ?? result!.passRate ?? 0;
    if (result && result.status !== 'passed') {
      if (result.status !== 'failed' || passRate < leastPassRate) continue;
      spec = { ...spec, coverage: Math.max(0.5, Math.floor(100 * (2 * passRate - 1.01)) / 100) };
      reason = `${reason.replace(/\.$/, '')}, but for ${counted(result.countFailed!, 'row')}.`;
    }
    if (!kept.has(identityOf(spec))) kept.set(identityOf(spec), { spec, level, reason, passRate });
  }
  return [...kept.values()];
}
