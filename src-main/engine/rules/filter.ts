import { prefixing } from '@shared/errors';
import { anyOf, sql, type Sql } from '../sql/sql';
import { truthOf, truths } from './column-formula';
import { firstOf, type PossibleOutcome, type RowLogic } from './logic';
import type { ScanPlan } from './scan-plan';

const filtered: PossibleOutcome = {
  tag: 'NOT_CHECKED',
  category: 'VALID',
  kind: 'filtered',
  reason: "The check's filter leaves this row out.",
};

/** Narrows a plan to the rows of a check's filter. Gives, for each row, whether a mismatched cell leaves that open. */
export async function applyFilter(plan: ScanPlan, filter: string): Promise<Sql> {
  const refuse = prefixing('The filter does not compile. ', 'invalid_input');
  const { truth, values } = await truthOf(plan, filter).catch(refuse);
  plan.filter = sql`(${truth} = ${truths.true})`;
  // The filter's columns are not among those that the check judges.
  plan.asked.clear();
  const mistyped = values.flatMap((value) => value.mistyped ?? []);
  return mistyped.length > 0 ? sql`(${anyOf(mistyped)} AND ${truth} = ${truths.unknown})` : sql`false`;
}

/** Leaves out the rows that the filter does. A bad cell does not excuse a bad row: one that is `undecided` can fail. */
export function withinFilter(plan: ScanPlan, logic: RowLogic, undecided: Sql): RowLogic {
  const checked = plan.compute(plan.filter);
  const outputs = logic.outputs?.map((output) => ({
    ...output,
    text: sql`CASE WHEN ${checked} THEN ${output.text} END`,
  }));
  const failures = logic.outcomes.flatMap(({ category }, place) => (category === 'INVALID' ? [place] : []));
  const fails = failures.length > 0 ? sql`(${logic.outcome}) IN (${failures})` : sql`false`;
  const leftOut = sql`CASE WHEN ${undecided} THEN NOT ${fails} ELSE NOT ${checked} END`;
  return firstOf([{ ...filtered, when: leftOut }], { ...logic, outputs });
}
