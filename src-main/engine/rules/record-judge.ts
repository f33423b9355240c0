import { setImmediate as breathe } from 'node:timers/promises';
import { checkSpec, type CheckSpec } from '@shared/check';
import { AssayError } from '@shared/errors';
import type { Category } from '@shared/rule';
import type { Session } from '../sql/session';
import { sql } from '../sql/sql';
import { cell } from '../sql/table';
import { missingPattern } from '../values/missing';
import type { BuiltIn } from './built-in';
import { compileCheck } from './compile';
import { judgesRows, missing, uncomputed } from './logic';
import { isCustom, isFileRule, paramsOf, RuleBook, type AnyRule } from './rule-book';
import { testRule } from './sample';
import { asTyped } from './sample-table';
import { valuesOf } from './scan';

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
    for (let start = 0; start < rows.length; start += size) {
      if (start > 0) await breathe();
      judged.push(await judge(rows.slice(start, start + size)));
    }
    return judged.flat();
  };

/** A query costs the same for one record as for a hundred, so those that arrive while one runs share the next. */
function gathering(judge: Judge): Judge {
  let next: { rows: string[][]; judged: Promise<Judgement[]> } | undefined;
  let running: Promise<unknown> = Promise.resolve();
  return async (rows) => {
    if (rows.length > sliceRows / 10) return judge(rows);
    if (!next) {
      const gathered: string[][] = [];
      const judged = running.then(() => {
        next = undefined;
        return judge(gathered);
      });
      running = judged.catch(() => {});
      next = { rows: gathered, judged };
    }
    const start = next.rows.push(...rows) - rows.length;
    return (await next.judged).slice(start, start + rows.length);
  };
}

async function inTypeScript(rule: BuiltIn, params: CheckSpec['params']): Promise<Judge> {
  const cleanse = await rule.forText!(paramsOf(rule, params));
  const isMissing = new RegExp(`^${missingPattern(asTyped)}$`);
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
): Promise<Pick<RecordJudge, 'judge' | 'outputs'> | undefined> {
  const cells = spec.columns.map((_, index) => sql`nullif(record[${index + 1}], '') AS ${cell(index)}`);
  const table = {
    name: sql`(SELECT 0 AS rowid, ${cells} FROM (SELECT unnest(from_json($1::VARCHAR, '[["VARCHAR"]]')) AS record))`,
    columns: spec.columns,
    variables: spec.columns.map((name) => ({ name, reading: asTyped })),
    rowCount: 0,
  };
  const { scope, logic } = await compileCheck(
    { session, now, reused: true, datasets: new Map(), scratch: [] },
    table,
    book,
    spec,
  );
  if (!judgesRows(logic) || scope.joins.length > 0) return undefined;
  const query = scope.select(valuesOf({ index: 0, scope, logic }));
  const outputs = (logic.outputs ?? []).map(({ name, replaces }) => ({ name, replaces }));
  const judge = async (rows: string[][]) => {
    // DuckDB refuses half of a surrogate pair, which would fail the records that share its query.
    const json = JSON.stringify(rows).replace(/(?<!\\)((?:\\\\)*)\\ud[89a-f]../g, '$1\ufffd');
    const found = await session.prepared<[number, ...(string | null)[]]>(query, json);
    return found.map(([outcome, ...texts], row): Judgement => {
      const { tag, category } = logic.outcomes[outcome]!;
      return {
        tag,
        category,
        outputs: outputs.map(({ replaces }, place) => texts[place] ?? rows[row]![replaces ?? -1] ?? ''),
      };
    });
  };
  return { outputs, judge: gathering(inSlices(judge, sliceRows)) };
}

/** Throws an `AssayError` for a rule that needs more than records, or for parameters that are wrong. */
export async function recordJudge(
  session: Session,
  now: () => string,
  rule: AnyRule,
  params: CheckSpec['params'],
): Promise<RecordJudge> {
  const book = new RuleBook(isCustom(rule) ? [rule] : []);
  const summary = book.summaryOf(rule);
  const inputs = summary.inputs.map(({ name }) => name);
  if (isFileRule(rule) || summary.group === 'table' || summary.kind === 'CROSS_TABLE' || inputs.length === 0)
    throw new AssayError('invalid_input', `${rule.name} needs a dataset, so it cannot judge records alone.`);
  if (!isCustom(rule) && rule.forText)
    return {
      inputs,
      outputs: [{ name: summary.outputs[0]!, replaces: 0 }],
      rowWise: true,
      judge: await inTypeScript(rule, params),
    };

  const compiled = await inSql(session, now(), book, checkSpec.parse({ rule: rule.name, columns: inputs, params }));
  if (compiled) return { inputs, rowWise: true, ...compiled };

  const judge: Judge = async (rows) => {
    const records = rows.map((row) => Object.fromEntries(inputs.map((name, place) => [name, row[place] ?? ''])));
    const { results } = await testRule(session, now(), rule, { records, parameterValues: params, joinedRecords: [] });
    return results.map(({ tag, category, outputs }) => ({
      tag,
      category: category ?? uncomputed.category,
      outputs: summary.outputs.map((name) => outputs[name] ?? ''),
    }));
  };
  return { inputs, outputs: summary.outputs.map((name) => ({ name, replaces: null })), rowWise: false, judge };
}
