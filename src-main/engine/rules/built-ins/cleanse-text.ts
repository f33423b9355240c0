import type { Category } from '@shared/rules/rule';
import { matches, sql, type Sql } from '../../sql/sql';
import { isPlaceholder } from '../../values/missing';
import { builtIn, type BuiltIn } from '../built-in';
import type { Cleanser } from '../cleanser';
import { firstOf, missing, valid } from '../logic';
import type { Parameters, ValuesOf } from '../parameters';
import type { ScanPlan } from '../scan-plan';

const batchSize = 100_000;

type JudgeText = (text: string) => { tag: string; category: Category; outputs: [string] };

async function textJudge(cleanser: Cleanser, params: ValuesOf<Parameters>): Promise<JudgeText> {
  const cleanse = await cleanser.prepare(params);
  return (text) => {
    const result = cleanse(text);
    if ('text' in result && result.text === text) return { tag: valid.tag, category: valid.category, outputs: [text] };
    // NA, as it stands, is the code of Namibia. It is never the cleansed form of n.a.
    if (!cleanser.takesWords && isPlaceholder(text))
      return { tag: missing.tag, category: missing.category, outputs: [text] };
    if ('invalid' in result) return { tag: result.invalid, category: 'INVALID', outputs: [text] };
    return { tag: result.changes?.join(',') || 'REFORMATTED', category: 'CLEANSED', outputs: [result.text] };
  };
}

/** Runs a cleanser once on each of the different texts, and gives a query of each one's outcome and new text. */
async function cleanseEach(
  plan: ScanPlan,
  texts: Sql,
  judgeText: JudgeText,
  outcomeOf: (category: Category, tag: string) => number,
): Promise<Sql> {
  const { session } = plan.context;
  const distinct = await session.store(texts);
  const results = await session.create([sql`outcome INTEGER`, sql`cleansed VARCHAR`]);
  function* judged(batch: [string][]) {
    for (const [text] of batch) {
      const { tag, category, outputs } = judgeText(text);
      yield [outcomeOf(category, tag), category === 'CLEANSED' ? outputs[0] : null];
    }
  }
  for (let start = 0; start < distinct.rowCount; start += batchSize) {
    const batch = await session.tuples<[string]>(
      sql`FROM ${distinct.name} WHERE rowid BETWEEN ${start} AND ${start + batchSize - 1}`,
    );
    await session.append(results, judged(batch));
  }
  return sql`FROM ${distinct.name} POSITIONAL JOIN ${results} WHERE outcome > 0`;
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
      const outcomeOf = (category: Category, tag: string) => {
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
      const texts = sql`SELECT DISTINCT ${column.text} FROM ${plan.rows(doubtful)}`;
      const [found, text] = plan.lookUp(
        [column.text],
        await cleanseEach(plan, texts, await textJudge(cleanser, params), outcomeOf),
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
