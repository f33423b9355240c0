import type { CheckResult } from '@shared/checks/analysis';
import type { CheckSpec } from '@shared/checks/check';
import { AssayError } from '@shared/errors';
import type { Progress, Session } from '../sql/session';
import { join, sql, type Sql } from '../sql/sql';
import { compileCheck, type Compiled } from './compile';
import { causeOf } from './formula';
import { judgesRows, type OutputLogic } from './logic';
import { hasOutcome, outcomeColumn, outputColumn, varies, type RowResults } from './row-results';
import { scan, resultColumnsOf, type Tally } from './scan';
import type { CheckContext, CheckedTable } from './scan-plan';
import { notComputed, ofRows, ofTable, type Judged } from './verdicts';

export type CheckRequest = Pick<CheckResult, 'checkId' | 'everyImport'> & { spec: CheckSpec };

export const oneOff = (spec: CheckSpec): CheckRequest => ({ spec, checkId: null, everyImport: false });

/** Why a check could not be computed for one row. */
export async function explainError(context: CheckContext, table: CheckedTable, spec: CheckSpec, rowid: number) {
  await using session = context.session.scope();
  try {
    const { plan, logic } = await compileCheck({ ...context, session, explaining: rowid }, table, spec);
    if (judgesRows(logic)) await session.run(plan.select(resultColumnsOf({ index: 0, plan, logic })));
    return 'The error is in another row of its group.';
  } catch (error) {
    return causeOf(error);
  }
}

function fileNames(specs: CheckSpec[]): string[] {
  const taken = new Set<string>();
  return specs.map(({ name, columns, rule }) => {
    const subject = name ?? (columns.join('_').slice(0, 150) || 'table');
    let fileName = `${subject}[${rule}].csv`;
    for (let copy = 2; taken.has(fileName.toLowerCase()); copy++) fileName = `${subject}_${copy}[${rule}].csv`;
    taken.add(fileName.toLowerCase());
    return fileName;
  });
}

/** Copies what must be kept of the scans' tables into one. */
async function gather(session: Session, checks: CheckResult[], tallies: Map<number, Tally>): Promise<Sql | null> {
  const [columns, tables] = [[] as Sql[], new Set<Sql>()];
  for (const [index, check] of checks.entries()) {
    const tally = tallies.get(index);
    const kept = [
      ...(varies(check) ? [outcomeColumn(index)] : []),
      ...check.outputs.map((_, place) => outputColumn(index, place)),
    ];
    if (!tally || !('table' in tally) || kept.length === 0) continue;
    columns.push(...kept);
    tables.add(tally.table);
  }
  if (columns.length === 0) return null;
  return (await session.store(sql`SELECT ${columns} FROM ${join([...tables], sql` POSITIONAL JOIN `)}`)).name;
}

export interface Analysed extends RowResults {
  /** For each check, its outputs as they were compiled. */
  outputs: OutputLogic[][];
}

/** Runs checks on a table. One that is wrong is reported as an error, and the rest still run. `rows` belongs to the context's scope. */
export async function analyse(
  context: CheckContext,
  table: CheckedTable,
  requests: CheckRequest[],
  progress: Progress = () => {},
): Promise<Analysed> {
  const { book } = context;
  await using session = context.session.scope();
  const compiled: (Compiled | string)[] = [];
  for (const { spec } of requests) {
    compiled.push(
      await compileCheck({ ...context, session }, table, spec).catch((error: unknown) => {
        session.signal?.throwIfAborted();
        return error instanceof AssayError ? error.message : causeOf(error);
      }),
    );
    progress((0.3 * compiled.length) / requests.length);
  }
  const byRow = compiled.flatMap((check, index) =>
    typeof check !== 'string' && judgesRows(check.logic) ? [{ index, plan: check.plan, logic: check.logic }] : [],
  );
  const tallies = await scan(session, byRow, (share) => progress(0.3 + 0.7 * share));

  const judged = (check: Compiled | string, index: number, coverage: number): Judged => {
    if (typeof check === 'string') return notComputed(check);
    if (!judgesRows(check.logic)) return ofTable(check.logic);
    const tally = tallies.get(index)!;
    return 'failure' in tally
      ? notComputed(`It could not be computed: ${tally.failure}`)
      : ofRows(check.logic, tally.counts, coverage);
  };
  const names = fileNames(requests.map(({ spec }) => spec));
  const checks = requests.map(({ spec, ...origin }, index): CheckResult => {
    const check = compiled[index]!;
    const columnIndexes = typeof check === 'string' ? [] : check.columnIndexes;
    const rule = book.find(spec);
    return {
      ...spec,
      ...origin,
      ...(rule && 'unscored' in rule && { unscored: true }),
      title: book.titleOf(spec),
      fileName: names[index]!,
      columnIndexes,
      ...judged(check, index, spec.coverage),
    };
  });
  const outputs = requests.map((_, index) => byRow.find((check) => check.index === index)?.logic.outputs ?? []);

  for (const [index, check] of checks.entries()) {
    const tally = tallies.get(index);
    if (!check.countErrors || !tally || !('table' in tally)) continue;
    const errs = hasOutcome({ checks, rows: tally.table }, index, ({ kind }) => kind === 'error');
    const { first } = await session.one<{ first: number }>(
      sql`SELECT min(rowid) AS first FROM ${tally.table} WHERE ${errs}`,
    );
    check.message += ` In row ${first + 1}: ${await explainError(context, table, requests[index]!.spec, first)}`;
  }
  return { checks, outputs, rows: await gather(context.session, checks, tallies) };
}
