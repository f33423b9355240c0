import { setImmediate as yieldToEventLoop } from 'node:timers/promises';
import { checkSpec, type CheckSpec } from '@shared/checks/check';
import { AssayError } from '@shared/errors';
import type { Reading } from '@shared/columns/profile';
import type { Category } from '@shared/rules/rule';
import type { Session } from '../sql/session';
import { sql } from '../sql/sql';
import { cell } from '../sql/table';
import { missingPattern } from '../values/missing';
import type { BuiltIn } from './built-in';
import { compileCheck } from './compile';
import { judgesRows, missing, uncomputed } from './logic';
import { recordReading, type Markers } from './record-markers';
import { isCustom, paramsOf, RuleBook, type AnyRule } from './rule-book';
import { testRule } from './sample';
import { resultColumnsOf } from './scan';
import { batchesOf, withinTimeLimit } from './time-limit';

export interface Judgement {
  tag: string;
  category: Category;
  /** One for each of the judge's `outputs`. */
  outputs: string[];
}

/** A rule, compiled once for records that arrive a few at a time. */
export interface RecordJudge {
  inputs: string[];
  /** `replaces` is the index of the input whose cleansed form it is. */
  outputs: { name: string; replaces: number | null }[];
  /** A record's result depends on no other record. */
  rowWise: boolean;
  /** Each row has the text of each input, and `""` where it is missing. */
  judge(rows: string[][]): Promise<Judgement[]>;
}
type Judge = RecordJudge['judge'];

/** Slices of this many rows keep the event loop free. */
const sliceRows = 5000;

const inSlices =
  (judge: (rows: string[][]) => Judgement[] | Promise<Judgement[]>, size: number): Judge =>
  async (rows) => {
    const judged: Judgement[][] = [];
    for (const [start, end] of batchesOf(rows, size)) {
      if (start > 0) await yieldToEventLoop();
      judged.push(await judge(rows.slice(start, end)));
    }
    return judged.flat();
  };

/** A query costs the same for one record as for a hundred, so those that arrive while one runs share the next. */
function batching(judge: Judge): Judge {
  let next: { rows: string[][]; judged: Promise<Judgement[]> } | undefined;
  let running: Promise<unknown> = Promise.resolve();
  return async (rows) => {
    if (rows.length > sliceRows / 10) return judge(rows);
    if (!next) {
      const batch: string[][] = [];
      const judged = running.then(() => {
        next = undefined;
        return judge(batch);
      });
      running = Promise.allSettled([judged]);
      next = { rows: batch, judged };
    }
    const start = next.rows.push(...rows) - rows.length;
    return (await next.judged).slice(start, start + rows.length);
  };
}

async function inTypeScript(rule: BuiltIn, params: CheckSpec['params'], reading: Reading): Promise<Judge> {
  const cleanse = await rule.forText!(paramsOf(rule, params));
  const isMissing = new RegExp(`^${missingPattern(reading)}$`);
  const judgeOne = ([text = '']: string[]): Judgement =>
    isMissing.test(text) ? { tag: missing.tag, category: missing.category, outputs: [text] } : cleanse(text);
  return inSlices((rows) => rows.map(judgeOne), sliceRows / 5);
}

/** The check's own SQL, over a table that is the query's one parameter. Nothing if it needs more than the row. */
async function inSql(
  session: Session,
  now: string,
  book: RuleBook,
  spec: CheckSpec,
  readings: Reading[],
): Promise<Pick<RecordJudge, 'judge' | 'outputs'> | undefined> {
  const cells = spec.columns.map((_, index) => sql`nullif(record[${index + 1}], '') AS ${cell(index)}`);
  const table = {
    name: sql`(SELECT 0 AS rowid, ${cells} FROM (SELECT unnest(from_json($1::VARCHAR, '[["VARCHAR"]]')) AS record))`,
    columns: spec.columns,
    variables: spec.columns.map((name, index) => ({ name, reading: readings[index]! })),
    rowCount: 0,
  };
  const { plan, logic } = await compileCheck({ session, now, book, reused: true, datasets: new Map() }, table, spec);
  if (!judgesRows(logic) || plan.joins.length > 0) return undefined;
  const query = plan.select(resultColumnsOf({ index: 0, plan, logic }));
  const outputs = (logic.outputs ?? []).map(({ name, replaces }) => ({ name, replaces }));
  const judgeIn = (limited: Session) => async (rows: string[][]) => {
    // DuckDB refuses half of a surrogate pair, which would fail the records that share its query.
    const json = JSON.stringify(rows).replace(/(?<!\\)((?:\\\\)*)\\ud[89a-f]../g, '$1\ufffd');
    const found = await limited.prepared<[number, ...(string | null)[]]>(query, json);
    return found.map(([outcome, ...texts], row): Judgement => {
      const { tag, category } = logic.outcomes[outcome]!;
      return {
        tag,
        category,
        outputs: outputs.map(({ replaces }, place) => texts[place] ?? rows[row]![replaces ?? -1] ?? ''),
      };
    });
  };
  const judge: Judge = (rows) => withinTimeLimit(session, (limited) => inSlices(judgeIn(limited), sliceRows)(rows));
  return { outputs, judge: batching(judge) };
}

/** Throws an `AssayError` for a rule that needs more than records, or for parameters that are wrong. */
export async function recordJudge(
  session: Session,
  now: () => string,
  rule: AnyRule,
  params: CheckSpec['params'],
  markers: Markers = [],
): Promise<RecordJudge> {
  const book = new RuleBook(isCustom(rule) ? [rule] : []);
  const summary = book.summaryOf(rule);
  const inputs = summary.inputs.map(({ name }) => name);
  if (summary.group === 'table' || summary.kind === 'CROSS_TABLE' || inputs.length === 0)
    throw new AssayError('invalid_input', `${rule.name} needs a dataset, so it cannot judge records alone.`);
  const readings = inputs.map((_, index) => recordReading(rule, markers[index]));
  if (!isCustom(rule) && rule.forText)
    return {
      inputs,
      outputs: [{ name: summary.outputs[0]!, replaces: 0 }],
      rowWise: true,
      judge: await inTypeScript(rule, params, readings[0]!),
    };

  const spec = checkSpec.parse({ rule: rule.name, columns: inputs, params });
  const compiled = await inSql(session, now(), book, spec, readings);
  if (compiled) return { inputs, rowWise: true, ...compiled };

  const judge: Judge = async (rows) => {
    const records = rows.map((row) => Object.fromEntries(inputs.map((name, place) => [name, row[place] ?? ''])));
    const sample = { records, parameterValues: params, joinedRecords: [] };
    const { results } = await withinTimeLimit(session, (limited) => testRule(limited, now(), rule, sample));
    return results.map(({ tag, category, outputs }) => ({
      tag,
      category: category ?? uncomputed.category,
      outputs: summary.outputs.map((name) => outputs[name] ?? ''),
    }));
  };
  return { inputs, outputs: summary.outputs.map((name) => ({ name, replaces: null })), rowWise: false, judge };
}
