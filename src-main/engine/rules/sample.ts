import { fieldsOf, hasRowResults, type CheckResult, type Outcome } from '@shared/checks/analysis';
import { checkSpec, type CheckSpec } from '@shared/checks/check';
import { AssayError } from '@shared/errors';
import { isAssumed, type ColumnSettings } from '@shared/columns/profile';
import type { RowResult, RuleTest, Sample } from '@shared/rules/rule';
import { checkRecordCount } from '../records/caps';
import type { Session } from '../sql/session';
import { sql } from '../sql/sql';
import { analyse, explainError, oneOff } from './analyse';
import { readParameters } from './custom-parameters';
import { compileRule } from './custom-rule';
import { profileRecords } from './record-markers';
import { fieldOf, outcomeOf, withResults } from './row-results';
import { isCustom, RuleBook, type AnyRule } from './rule-book';
import { misfitsIn, tableOf, textOf, type KnownReadings, type Records } from './sample-table';
import type { CheckContext, CheckedTable } from './scan-plan';

const joinedName = 'the joined rows';
/** Each explanation is a query of its own. */
const mostExplained = 20;
const mostRunApart = 200;

const errorResult = (message: string): RowResult => ({
  outcome: 'ERROR',
  condition: null,
  result: null,
  category: null,
  tag: 'ERROR',
  message,
  outputs: {},
});

function resultOf(
  { kind, condition, category, tag, reason }: Omit<Outcome, 'count'>,
  custom: boolean,
  outputs: RowResult['outputs'],
): RowResult {
  if (kind === 'error') return errorResult(reason);
  const matched = custom ? condition !== undefined : category === 'INVALID';
  return {
    outcome: kind === 'mistyped' ? 'MISTYPED' : matched ? 'CONDITION_MATCHED' : 'FALLBACK',
    condition: condition ?? null,
    result: category === 'INVALID' ? 'INVALID' : 'VALID',
    category,
    tag,
    message: reason,
    outputs,
  };
}

/** How a dataset's column is known to be read. What was only assumed there must not become a setting. */
function settledIn(column: ReturnType<KnownReadings['get']>): ColumnSettings {
  if (!column) return {};
  const { type, decimalMark, dateOrder, lastYear, doubtfulYears } = column.reading;
  return {
    type: type === 'empty' ? undefined : type,
    decimalMark: isAssumed(column, 'decimalMark') ? undefined : decimalMark,
    dateOrder: isAssumed(column, 'dateOrder') ? undefined : dateOrder,
    lastYear: doubtfulYears ? undefined : lastYear,
  };
}

/** Each row's result, or the check's if it gave none for rows. */
async function resultsOf(
  context: CheckContext,
  table: CheckedTable,
  spec: CheckSpec,
): Promise<RowResult[] | CheckResult> {
  const results = await analyse(context, table, [oneOff(spec)]);
  const check = results.checks[0]!;
  if (!hasRowResults(check)) return check;
  const names = fieldsOf(check).slice(0, check.outputs.length);
  const rows = await context.session.tuples<[number, ...(string | null)[]]>(
    sql`SELECT ${[outcomeOf(results, 0), ...names.map((name) => fieldOf(results, 0, name))]} FROM ${withResults(table, results)}`,
  );
  const custom = isCustom(context.book.get(spec));
  const found = rows.map(([outcome, ...texts]) =>
    resultOf(
      check.outcomes[outcome]!,
      custom,
      Object.fromEntries(names.map((name, place) => [name, texts[place] ?? ''])),
    ),
  );
  const errors = [...found.entries()].filter(([, { outcome }]) => outcome === 'ERROR');
  for (const [row, result] of errors.slice(0, mostExplained))
    result.message = await explainError(context, table, spec, row);
  return found;
}

/** An error in an aggregate stops its whole query, so each group is tried by itself, to spare the others. */
async function groupByGroup(
  session: Session,
  now: string,
  rule: AnyRule,
  sample: Sample,
  like: KnownReadings,
  message: string,
): Promise<RowResult[]> {
  const keyOf = (record: Records[number], row: number) =>
    isCustom(rule) && rule.kind === 'AGGREGATION'
      ? JSON.stringify(rule.groupByInputs.map((name) => textOf(record, name)))
      : String(row);
  const groups = Map.groupBy(sample.records.keys(), (row) => keyOf(sample.records[row]!, row));
  const results = sample.records.map(() => errorResult(message));
  if (groups.size < 2 || groups.size > mostRunApart) return results;
  for (const rows of groups.values()) {
    const records = rows.map((row) => sample.records[row]!);
    const apart = await testRule(session, now, rule, { ...sample, records }, like);
    for (const [place, row] of rows.entries()) results[row] = apart.results[place]!;
  }
  return results;
}

/** Tries a rule on sample rows, by making a table of them and analysing it like any other. */
export async function testRule(
  session: Session,
  now: string,
  rule: AnyRule,
  sample: Sample,
  like: KnownReadings = new Map(),
): Promise<RuleTest> {
  const { records, joinedRecords, join, parameterValues, strictTypes } = sample;
  const custom = isCustom(rule) ? rule : undefined;
  const book = new RuleBook(custom ? [custom] : []);
  const { inputs, joinedInputs, parameters, outputs, moreColumns } = book.summaryOf(rule);
  checkRecordCount(records.length, outputs.length);
  if (joinedInputs.length > 0 && !join)
    throw new AssayError('invalid_input', 'join: a cross-table rule needs the names of its two keys.');
  if (joinedInputs.length === 0 && joinedRecords.length > 0)
    throw new AssayError('invalid_input', 'joinedRecords: only a cross-table rule takes them.');

  await using scope = session.scope();
  const context = { session: scope, now, book, datasets: new Map<string, CheckedTable>() };
  const namesOf = (list: { name: string }[]) => list.map(({ name }) => name);
  // A built-in rule may name further columns in its parameters.
  const open =
    moreColumns || parameters.some(({ kind }) => kind === 'column' || kind === 'expression') || inputs.length === 0;
  const names = [...namesOf(inputs), ...(open ? records.flatMap(Object.keys) : [])];
  const joins = joinedInputs.length > 0 ? join : undefined;
  let table = await tableOf(context, rule, 'records', joins ? [...names, joins.parentKey] : names, records, like);
  const joinedNames = joins && [...namesOf(joinedInputs), joins.joinedKey];
  const joined = joinedNames && (await tableOf(context, rule, 'joinedRecords', joinedNames, joinedRecords, like));
  if (joined) context.datasets.set(joinedName, joined);
  if (open || inputs.some(({ dataType }) => dataType === null)) {
    // What such a rule does depends on the types of its columns, which come from a profile.
    const profile = await profileRecords(scope, now, table, (name) => settledIn(like.get(name)));
    table = { ...table, profile, variables: profile.variables };
  }
  const [compiled, read, ...cells] = await Promise.all([
    custom && compileRule(session, custom),
    custom && readParameters(session, custom, parameterValues),
    misfitsIn(context, table, 'records', inputs, strictTypes),
    joined ? misfitsIn(context, joined, 'joinedRecords', joinedInputs, strictTypes) : [],
  ]);
  const [problems, misfits] = [compiled?.problems ?? [], [...(read?.misfits ?? []), ...cells.flat()]];
  if (problems.length > 0 || read?.misfits.length) return { problems, misfits, results: [] };

  const spec = checkSpec.parse({
    rule: rule.name,
    columns: moreColumns ? table.columns : namesOf(inputs),
    params: parameterValues,
    join: joins && { ...joins, dataset: joinedName, columns: namesOf(joinedInputs) },
  });
  const found = await resultsOf(context, table, spec);
  if (Array.isArray(found)) return { problems, misfits, results: found };
  if (found.status === 'error' && !custom) throw new AssayError('invalid_input', found.message);
  if (found.status === 'error')
    return { problems, misfits, results: await groupByGroup(session, now, rule, sample, like, found.message) };
  const whole = resultOf(
    { tag: '', category: found.status === 'failed' ? 'INVALID' : 'VALID', reason: found.message },
    false,
    {},
  );
  return { problems, misfits, results: records.map(() => whole) };
}
