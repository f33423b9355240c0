import type { Category } from '@shared/rules/rule';
import { inParallel } from '../../in-parallel';
import type { Session } from '../../sql/session';
import { matches, sql, type Sql } from '../../sql/sql';
import { builtIn, type BuiltIn } from '../built-in';
import type { Cleanser } from '../cleanser';
import { judgeBatch, textJudge } from '../cleansers/judge';
import { firstOf, missing, valid } from '../logic';
import type { Parameters, ValuesOf } from '../parameters';

const batchBytes = 2 ** 19;
/** For fewer texts, starting threads costs more than it saves. */
const threadsFrom = 100_000;

/**
 * Runs a cleanser once on each of the different texts, and gives a query of those that are not valid as they stand, with
 * each one's outcome and new text. They travel as JSON, since one at a time they would cost more than the cleanser does.
 */
async function cleanseEach(
  session: Session,
  texts: Sql,
  cleanser: Cleanser,
  params: ValuesOf<Parameters>,
  outcomeOf: (outcome: { category: Category; tag: string }) => number,
): Promise<Sql> {
  const judgeText = await textJudge(cleanser, params);
  const distinct = await session.store(texts);
  const results = await session.create([sql`text VARCHAR`, sql`outcome INTEGER`, sql`cleansed VARCHAR`]);
  const batches = await session.tuples<[number, number]>(sql`
    SELECT min(first), max(first) + 15
    FROM (SELECT first, sum(sum(strlen(text) + 3)) OVER (ORDER BY first) AS bytes
      FROM (SELECT rowid // 16 * 16 AS first, text FROM ${distinct.name}) GROUP BY first)
    GROUP BY bytes // ${batchBytes}`);
  const judgeAll = (atOnce: number, judge: (texts: string) => ReturnType<typeof judgeBatch>) =>
    inParallel(batches, atOnce, async ([first, last]) => {
      const { batch } = await session.one<{ batch: string }>(
        sql`SELECT to_json(list(text))::VARCHAR AS batch FROM ${distinct.name} WHERE rowid BETWEEN ${first} AND ${last}`,
      );
      const { outcomes, found } = await judge(batch);
      if (outcomes.length === 0) return;
      // Unless it is materialized, DuckDB parses the JSON as it plans, which takes four times as long.
      const inserting = sql`
        INSERT INTO ${results} WITH given AS MATERIALIZED (SELECT $1::VARCHAR AS json)
        SELECT unnest(found.text), list_extract([${outcomes.map(outcomeOf)}], unnest(found.outcome)), unnest(found.cleansed)
        FROM (SELECT from_json(json, '{"text":["VARCHAR"],"outcome":["INTEGER"],"cleansed":["VARCHAR"]}') AS found FROM given)`;
      await session.prepared(inserting, found);
    });
  if (distinct.rowCount < threadsFrom) await judgeAll(1, (batch) => judgeBatch(judgeText, batch, session.signal));
  else {
    const { threads, withWorkers } = await import('../../workers/pool');
    await withWorkers(session.signal, (run) =>
      judgeAll(threads + 1, (batch) => run('judgeOnThread', cleanser.name, params, batch)),
    );
  }
  return sql`FROM ${results}`;
}

/** Makes a rule of a cleanser that is written in TypeScript. */
export const cleansingRule = (cleanser: Cleanser): BuiltIn =>
  builtIn({
    ...cleanser,
    group: 'cleanser',
    inputs: { [`in_${cleanser.field}`]: 'STRING' },
    outputs: [`out_${cleanser.field}`],
    sentence: (subject) =>
      `Cleanse ${subject} (${cleanser.title.replace(/^[A-Z](?=[a-z])/, (first) => first.toLowerCase())})`,
    forText: (params) => textJudge(cleanser, params),
    async compile([column], params, plan) {
      const outcomes = [valid];
      const places = new Map([[valid.tag, 0]]);
      const outcomeOf = ({ category, tag }: { category: Category; tag: string }) => {
        if (!places.has(tag)) {
          const reason =
            tag
              .split(',')
              .map((each) => cleanser.tags[each])
              .join(' ') || 'It was written in the standard form.';
          places.set(tag, outcomes.push({ tag, category, reason }) - 1);
        }
        return places.get(tag)!;
      };
      const doubtful = sql`NOT ${column.missing} AND NOT ${cleanser.clean ? matches(column.text, cleanser.clean) : false}`;
      const texts = sql`SELECT DISTINCT ${column.text} AS text FROM ${plan.rows(doubtful)}`;
      const [found, text] = plan.lookUp(
        [column.text],
        await cleanseEach(plan.context.session, texts, cleanser, params, outcomeOf),
        2,
      );
      // Texts arrive in no fixed order, and the outcomes should.
      const sorted = outcomes.toSorted((a, b) => Number(a.tag > b.tag) - Number(a.tag < b.tag));
      return firstOf([{ ...missing, when: column.missing }], {
        outcomes: sorted,
        outcome: sql`list_extract([${outcomes.map((outcome) => sorted.indexOf(outcome))}], coalesce(${found!}, 0) + 1)`,
        outputs: [{ name: `out_${cleanser.field}`, replaces: column.index, text: text! }],
      });
    },
  });
