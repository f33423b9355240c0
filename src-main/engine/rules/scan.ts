import type { Progress, Session } from '../sql/session';
import { sql, type Sql } from '../sql/sql';
import { causeOf } from './formula';
import type { RowLogic } from './logic';
import { outcomeColumn, outputColumn } from './row-results';
import { ScanPlan } from './scan-plan';

export interface Scanned {
  /** The check's place in the analysis, which names its columns. */
  index: number;
  plan: ScanPlan;
  logic: RowLogic;
}

/** How many rows had each outcome, and the table that holds them; or why the check could not run. */
export type Tally = { counts: number[]; table: Sql } | { failure: string };

/** Past these, planning a query costs more than another scan. */
const most = { checks: 40, joins: 6 };

function scansOf(checks: Scanned[]): Scanned[][] {
  const batches: Scanned[][] = [];
  // A join costs the scan its order, and sorting it back is cheaper for few columns.
  for (const check of checks.toSorted((a, b) => a.plan.joins.length - b.plan.joins.length)) {
    const last = batches.at(-1) ?? [];
    const joins = last.reduce((sum, { plan }) => sum + plan.joins.length, 0);
    const fits =
      last.length > 0 && last.length < most.checks && joins < most.joins && joins > 0 === check.plan.joins.length > 0;
    if (fits) last.push(check);
    else batches.push([check]);
  }
  return batches;
}

export const resultColumnsOf = ({ index, logic }: Scanned): Sql[] => [
  sql`(${logic.outcome})::USMALLINT AS ${outcomeColumn(index)}`,
  ...(logic.outputs ?? []).map(({ text }, place) => sql`(${text})::VARCHAR AS ${outputColumn(index, place)}`),
];

async function scanTogether(session: Session, batch: Scanned[], progress: Progress): Promise<[number, Tally][]> {
  const plan = ScanPlan.merge(batch.map((check) => check.plan));
  const { name: table, rowCount } = await session.store(plan.select(batch.flatMap(resultColumnsOf)), progress);
  // Results are matched to rows by position, so one look-up that repeated a row would falsify the whole batch.
  if (rowCount !== plan.table.rowCount) throw new Error('A row matched more than one row of a look-up.');
  // Nearly every row has the first outcome, so only the others are counted.
  const others = batch.map(
    ({ index }) =>
      sql`SELECT ${index}, ${outcomeColumn(index)}, count(*) FROM ${table} WHERE ${outcomeColumn(index)} > 0 GROUP BY 2`,
  );
  const found = await session.tuples<[number, number, number]>(
    others.reduce((all, one) => sql`${all} UNION ALL ${one}`),
  );
  return batch.map(({ index, logic }) => {
    const counts = logic.outcomes.map(
      (_, place) => found.find(([check, outcome]) => check === index && outcome === place)?.[2] ?? 0,
    );
    counts[0] = counts.reduce((rest, count) => rest - count, plan.table.rowCount);
    return [index, { counts, table }];
  });
}

/** Runs checks in as few scans as it can. When a scan fails, its halves run apart, until the check to blame is alone. */
export async function scan(session: Session, checks: Scanned[], progress: Progress): Promise<Map<number, Tally>> {
  const tallies = new Map<number, Tally>();
  const run = async (batch: Scanned[]): Promise<void> => {
    try {
      const done = tallies.size;
      const found = await scanTogether(session, batch, (share) =>
        progress((done + share * batch.length) / checks.length),
      );
      for (const [index, tally] of found) tallies.set(index, tally);
    } catch (error) {
      session.signal?.throwIfAborted();
      if (batch.length === 1) return void tallies.set(batch[0]!.index, { failure: causeOf(error) });
      await run(batch.slice(0, batch.length >> 1));
      await run(batch.slice(batch.length >> 1));
    }
  };
  for (const batch of scansOf(checks)) await run(batch);
  return tallies;
}
