import { matches, sql, type Sql } from '../../sql/sql';
import { builtIn, type BuiltIn } from '../built-in';
import type { Cleanse, Cleanser } from '../cleanser';
import { firstOf, missing, valid, type Possible } from '../logic';
import type { Scope } from '../scope';

const batchSize = 100_000;

/** Runs a cleanser once on each of the different texts, and gives a query of each one's outcome and new text. */
async function cleanseEach(
  scope: Scope,
  texts: Sql,
  cleanse: Cleanse,
  outcomeOf: (category: Possible['category'], tags: string[]) => number,
): Promise<Sql> {
  const { session, scratch } = scope.environment;
  const distinct = await session.store(texts);
  scratch.push(distinct.name);
  const results = await session.create([sql`outcome INTEGER`, sql`cleansed VARCHAR`]);
  scratch.push(results);
  function* judged(batch: [string][]) {
    for (const [text] of batch) {
      const result = cleanse(text);
      if ('invalid' in result) yield [outcomeOf('INVALID', [result.invalid]), null];
      else yield result.text === text ? [0, null] : [outcomeOf('CLEANSED', result.changes ?? []), result.text];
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
    name: cleanser.name,
    title: cleanser.title,
    description: cleanser.description,
    group: 'cleanser',
    inputs: { [`in_${cleanser.field}`]: 'STRING' },
    outputs: [`out_${cleanser.field}`],
    parameters: cleanser.parameters,
    suits: cleanser.suits,
    sentence: (subject) =>
      `Cleanse ${subject} (${cleanser.title.replace(/^[A-Z](?=[a-z])/, (first) => first.toLowerCase())})`,
    async compile([column], params, scope) {
      const outcomes = [valid];
      const places = new Map<string, number>();
      const outcomeOf = (category: Possible['category'], tags: string[]) => {
        const tag = tags.join(',') || 'REFORMATTED';
        if (!places.has(tag)) {
          const reason = tags.map((each) => cleanser.tags[each]).join(' ') || 'It was written in the standard form.';
          places.set(tag, outcomes.push({ tag, category, reason }) - 1);
        }
        return places.get(tag)!;
      };
      const doubtful = sql`NOT ${column.missing} AND NOT ${cleanser.clean ? matches(column.text, cleanser.clean) : false}`;
      const texts = sql`SELECT DISTINCT ${column.text} FROM ${scope.rows(doubtful)}`;
      const [found, text] = scope.lookUp(
        [column.text],
        await cleanseEach(scope, texts, await cleanser.prepare(params), outcomeOf),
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
