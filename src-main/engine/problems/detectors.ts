import { setImmediate as yieldToEventLoop } from 'node:timers/promises';
import { totalCount } from '@shared/sum';
import type { Facts, SampledColumn } from '../facts/sample';
import { commonest, countsOf } from '../facts/value-counts';
import { pacedEach } from '../pace';
import { surelyHasPattern } from '../profile/shapes';
import { anyOf, matches, sql, type Sql } from '../sql/sql';
import { isMismatched, isText } from '../values/value';
import { type Detected, type Detector, type Judge, type QueryDetector } from './detector';
import { mismatchedCells, oddCapitals, rareShapes } from './formats';
import { garbled, garbledPattern } from './garbled';
import { impossibleValues } from './meanings';
import { outliers } from './outliers';
import { placeholderPattern, placeholders } from './placeholders';
import { repeatedKeys } from './repeats';
import { valueTypos, wordTypos } from './spelling';
import { oddCase, straySpaces, untidyPattern } from './tidiness';
import { units } from './units';

/** A text is reported by the first that suspects it. */
const detectors: Detector[] = [
  garbled,
  placeholders,
  straySpaces,
  oddCase,
  units,
  valueTypos,
  mismatchedCells,
  impossibleValues,
  rareShapes,
  wordTypos,
  oddCapitals,
];
const queryDetectors: QueryDetector[] = [outliers, repeatedKeys];

const most = { learned: 20_000, suspects: 100_000 };

/** Beyond the texts that were learned from, those worth a look: all but the ones that are tidy and of a common pattern. */
function isUnusual(text: Sql, { patterns, countFilled, countMismatched, reading }: SampledColumn): Sql {
  const common = patterns.filter(({ count }) => count >= countFilled / 20);
  const formatted = totalCount(common) >= 0.6 * countFilled;
  return anyOf([
    sql`regexp_matches(${text}, ${`${garbledPattern}|${untidyPattern}`})`,
    matches(text, `(?i)${placeholderPattern}`),
    countMismatched > 0 ? isMismatched(text, reading) : sql`false`,
    formatted ? sql`NOT ${anyOf(common.map(({ pattern }) => surelyHasPattern(text, pattern)))}` : sql`false`,
  ]);
}

async function valuesOf(facts: Facts, column: SampledColumn) {
  // A plain reading of a number or a time means that every cell is in the standard form.
  if (!isText(column.type) && column.reading.plain && column.countMismatched === 0) return { learned: [], rest: [] };
  if (column.countDistinct < most.learned / 2)
    return { learned: await commonest(facts, column, most.learned), rest: [] };
  await using scope = facts.session.scope();
  const { name: counts } = await scope.store(countsOf(facts, column));
  const learned = await commonest(facts, column, most.learned, counts);
  const known = new Set(learned.map(({ text }) => text));
  const rest = await commonest(
    facts,
    column,
    most.suspects,
    sql`(FROM ${counts} WHERE ${isUnusual(sql`text`, column)})`,
  );
  return { learned, rest: rest.filter(({ text }) => !known.has(text)) };
}

/** The texts of a column that look wrong by themselves, whatever the rest of their rows hold. */
export async function suspectsIn(facts: Facts, column: SampledColumn) {
  const { signal } = facts.session;
  const { learned, rest } = await valuesOf(facts, column);
  const filled = learned.filter(({ state }) => state !== 'missing');
  const values = { column, filled, cells: totalCount(filled), signal };
  const judges: Judge[] = [];
  for (const detector of learned.length > 0 ? detectors : []) {
    const judge = await detector(values);
    if (judge) judges.push(judge);
    await yieldToEventLoop();
  }
  const suspects = new Map<string, Detected>();
  await pacedEach([...learned, ...rest], signal, (value) => {
    for (const judge of judges) {
      const suspicion = judge(value);
      if (suspicion) return void suspects.set(value.text, { text: value.text, count: value.count, ...suspicion });
    }
  });
  const partial = rest.length > most.suspects - most.learned && suspects.size > most.learned;
  for (const detector of queryDetectors)
    for (const suspect of await detector(facts, column)) suspects.getOrInsert(suspect.text, suspect);
  return { suspects, partial };
}
