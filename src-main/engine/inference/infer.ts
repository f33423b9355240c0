import type { CheckResult } from '@shared/checks/analysis';
import { checkSpec, type CheckSpec, type Inference } from '@shared/checks/check';
import { counted } from '@shared/wording';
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
import { observe, type Neighbour, type Proposal, type Proposer, type Subject } from './subject';
import { enoughRows, expectedColumns } from './table';
import { earliest, horizon, notFuture, period, rhythm } from './times';

const proposers: Proposer[] = [
  expectedColumns,
  enoughRows,
  alwaysFilled,
  eitherFilled,
  expectedValues,
  notNegative,
  notFuture,
  uniqueKeys,
  range,
  period,
  format,
  digits,
  rhythm,
  earliest,
  horizon,
  oneLimit,
  equalColumns,
  orderedColumns,
  formulas,
  foreignKeys,
  disjointKeys,
  replicas,
  mostlyFilled,
  knownValues,
  commonValues,
  usualFormat,
  usualSize,
  magnitude,
];

export type Candidate = Omit<Proposal, 'spec'> & { spec: CheckSpec; level: number };
export type Inferred = Inference & { spec: CheckSpec };

/** What makes two checks the same check, whatever their limits. */
export function keyOf({ rule, columns, params, coverage }: CheckSpec): string {
  const shape = coverage < 1 && (rule === 'expectedValues' || rule === 'greaterThan');
  return JSON.stringify([
    rule,
    columns,
    params.field_name,
    rule === 'existsIn' ? undefined : params.dataset,
    shape,
  ]).toLowerCase();
}

/** Overflow columns come last, so the others keep their places. */
const withoutOverflow = ({ name, profile }: Neighbour): Neighbour => ({
  name,
  profile: { ...profile, variables: profile.variables.filter(({ overflow }) => !overflow) },
});

/** What the profile and a sample of the rows suggest, at a level and those below it. */
export async function propose(given: Omit<Subject, 'columns'>, level: number): Promise<Candidate[]> {
  if (level === 0) return [];
  const { profile } = withoutOverflow(given);
  const columns = await observe(given.session, given.table, profile);
  const subject = { ...given, profile, columns, neighbours: given.neighbours.map(withoutOverflow) };
  const candidates: Candidate[] = [];
  for (const proposer of proposers.filter((each) => each.level <= level)) {
    const proposals = await proposer.propose(subject);
    candidates.push(
      ...proposals.map((proposal) => ({
        ...proposal,
        spec: checkSpec.parse({ severity: proposer.level === 5 ? 'warning' : 'error', ...proposal.spec }),
        level: proposer.level,
      })),
    );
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
  const { checks, rows } = await analyse(context, table, specs.map(oneOff), progress);
  if (rows) await context.session.drop(rows);
  return checks;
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
    if (!kept.has(keyOf(spec))) kept.set(keyOf(spec), { spec, level, reason, passRate });
  }
  return [...kept.values()];
}
