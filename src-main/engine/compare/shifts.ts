import type { CategoryChange, Shift } from '@shared/compare/comparison';
import { counted, formatCount, formatShare, shorten } from '@shared/wording';
import { sum } from '@shared/sum';
import { inParallel } from '../in-parallel';
import type { Progress, Session } from '../sql/session';
import { sql } from '../sql/sql';
import { Significance } from './significance';
import { from, sides, valueIn, type Pair, type Tables } from './pairs';

/** In a large table almost any difference is beyond chance, so it must also be this large. */
const least = { volume: 0.05, share: 0.01, distribution: 0.05 };
const mostCategories = { text: 200, number: 12, boolean: 2, time: 0 };
/** The other side may have this many times more, as when free text has got in. */
const categoryGrowth = 10;
const valuesListed = 8;

type Counted = { value: string; old: number; new: number };

const movement = (before: number, after: number) => `${after > before ? 'up' : 'down'} from ${formatShare(before)}`;
const outOf = (count: number, whole: number) => `${formatCount(count)} of ${formatCount(whole)}`;

function volumeShift({ old: { rowCount: before }, new: { rowCount: after } }: Tables, tests: Significance): Shift[] {
  if (Math.abs(after - before) < least.volume * before || !tests.volumesDiffer(before, after)) return [];
  const size = before === 0 ? '' : `${formatShare(Math.abs(after - before) / before)} `;
  const sentence = `There are ${size}${after > before ? 'more' : 'fewer'} rows.`;
  const evidence = `${counted(before, 'row')} before, ${formatCount(after)} now`;
  return [{ kind: 'volume', column: null, sentence, evidence, before, after }];
}

function shareShift(tables: Tables, pair: Pair, kind: 'missing' | 'mismatched', tests: Significance): Shift[] {
  // The type decides which cells are mismatched, and whether a marker such as NA is missing.
  const hasMarkers = sides.some((side) => pair[side].reading.markers.length > 0);
  if (pair.isRetypedBySetting && (kind === 'mismatched' || hasMarkers)) return [];
  const figure = kind === 'missing' ? 'countMissing' : 'countMismatched';
  const [was, is, olds, news] = [pair.old[figure], pair.new[figure], tables.old.rowCount, tables.new.rowCount];
  const [before, after] = [was / olds, is / news];
  const matters = Math.abs(after - before) >= least.share || was === 0 || is === 0;
  const counts: [number, number][] = [
    [was, is],
    [olds - was, news - is],
  ];
  if (!matters || !tests.countsDiffer(counts)) return [];
  const sentence = `${pair.name} is ${kind} in ${formatShare(after)} of rows, ${movement(before, after)}.`;
  const evidence = `${outOf(was, olds)} rows before, ${outOf(is, news)} now`;
  return [{ kind, column: pair.name, sentence, evidence, before, after }];
}

/** Each different `value`, with how often it is `old` and `new`. */
const countsOf = (tables: Tables, pair: Pair) => sql`
  SELECT value, count(*) FILTER (isOld) AS old, count(*) FILTER (NOT isOld) AS new FROM (
    SELECT ${valueIn(pair, 'old')} AS value, true AS isOld FROM ${from(tables, 'old')}
    UNION ALL SELECT ${valueIn(pair, 'new')}, false FROM ${from(tables, 'new')})
  WHERE value IS NOT NULL GROUP BY value`;

const plainly = (value: string) => value.replace(/\.0$| 00:00:00$/, '');

/** Finds the value at which the two cumulative distributions are furthest apart. */
async function orderedShift(session: Session, tables: Tables, pair: Pair, tests: Significance): Promise<Shift[]> {
  const [widest] = await session.rows<Counted & { olds: number; news: number }>(sql`
    SELECT found::VARCHAR AS value, olds - oldsSoFar AS old, news - newsSoFar AS new, olds, news FROM (
      SELECT value AS found, (sum(old) OVER soFar)::DOUBLE AS oldsSoFar, (sum(new) OVER soFar)::DOUBLE AS newsSoFar,
        (sum(old) OVER ())::DOUBLE AS olds, (sum(new) OVER ())::DOUBLE AS news
      FROM (${countsOf(tables, pair)}) WINDOW soFar AS (ORDER BY value ROWS UNBOUNDED PRECEDING))
    ORDER BY abs(oldsSoFar * news - newsSoFar * olds) DESC, found LIMIT 1`);
  if (!widest?.olds || !widest.news) return [];
  const [before, after] = [widest.old / widest.olds, widest.new / widest.news];
  const gap = Math.abs(after - before);
  if (gap < least.distribution || !tests.distributionsDiffer(gap, widest.olds, widest.news)) return [];
  const past = `${pair.family === 'time' ? 'after' : 'above'} ${plainly(widest.value)}`;
  const [was, is] = sides.map((side) => Number(pair[side].median?.toPrecision(12)));
  const medians = pair.family === 'number' && was! + is! < Infinity && was !== is;
  const sentence = `${pair.name} is ${past} in ${formatShare(after)} of its values, ${movement(before, after)}.`;
  const evidence = `${outOf(widest.old, widest.olds)} before, ${outOf(widest.new, widest.news)} now${medians ? `; the median went from ${was} to ${is}` : ''}`;
  return [{ kind: 'distribution', column: pair.name, sentence, evidence, before, after }];
}

function mixShift({ name }: Pair, counts: Counted[], tests: Significance): Shift[] {
  const total = (some: Counted[]) => some.reduce<[number, number]>(([a, b], c) => [a + c.old, b + c.new], [0, 0]);
  const [olds, news] = total(counts);
  const gapOf = (each: Counted) => Math.abs(each.new / news - each.old / olds);
  // The test needs about five of a value to be expected on each side, so rarer ones count as one.
  const isRare = (each: Counted) => ((each.old + each.new) * Math.min(olds, news)) / (olds + news) < 5;
  const pooled = [...counts.filter((each) => !isRare(each)).map((each) => total([each])), total(counts.filter(isRare))];
  const moved = sum(counts, gapOf) / 2;
  if (!(moved >= least.distribution) || !tests.countsDiffer(pooled.filter(([a, b]) => a + b > 0))) return [];
  const most = counts.reduce((widest, each) => (gapOf(each) > gapOf(widest) ? each : widest));
  const [before, after] = [most.old / olds, most.new / news];
  const sentence = `${name} is “${most.value}” in ${formatShare(after)} of its values, ${movement(before, after)}.`;
  const evidence = `${outOf(most.old, olds)} before, ${outOf(most.new, news)} now; over all values, ${formatShare(moved)} of the mix has moved`;
  return [{ kind: 'distribution', column: name, sentence, evidence, before, after }];
}

function categoryChanges({ name }: Pair, counts: Counted[]): CategoryChange[] {
  return (['new', 'vanished'] as const).flatMap((kind) => {
    const values = counts
      .filter((each) => each[kind === 'new' ? 'old' : 'new'] === 0)
      .map((each) => ({ value: each.value, count: each.old + each.new }))
      .sort((a, b) => b.count - a.count);
    return values.length > 0
      ? [{ kind, column: name, countValues: values.length, values: values.slice(0, valuesListed) }]
      : [];
  });
}

function isCategorical(pair: Pair): boolean {
  const most = mostCategories[pair.family];
  return (
    (pair.family !== 'text' || pair.old.type === pair.new.type) &&
    sides.some((side) => pair[side].countDistinct <= Math.min(most, pair[side].countValid / 2)) &&
    sides.every((side) => pair[side].type !== 'number' && pair[side].countDistinct <= most * categoryGrowth)
  );
}

export async function findShifts(
  session: Session,
  tables: Tables,
  pairs: Pair[],
  progress: Progress,
): Promise<{ shifts: Shift[]; categories: CategoryChange[] }> {
  const tests = new Significance(3 * pairs.length + 1);
  const compare = async (pair: Pair) => {
    const shifts = (['missing', 'mismatched'] as const).flatMap((kind) => shareShift(tables, pair, kind, tests));
    const categories: CategoryChange[] = [];
    const filled = sides.every((side) => pair[side].countValid > 0);
    const ordered =
      pair.family === 'time' || (pair.family === 'number' && sides.some((side) => pair[side].role === 'amount'));
    if (filled && ordered) shifts.push(...(await orderedShift(session, tables, pair, tests)));
    if (filled && isCategorical(pair)) {
      const counts = (
        await session.rows<Counted>(sql`
          SELECT found::VARCHAR AS value, old, new FROM (${countsOf(tables, pair)}) AS counts(found) ORDER BY found`)
      ).map((each) => ({ ...each, value: shorten(each.value, 60) }));
      if (!ordered) shifts.push(...mixShift(pair, counts, tests));
      categories.push(...categoryChanges(pair, counts));
    }
    return { shifts, categories };
  };
  const found = await inParallel(tables.old.rowCount * tables.new.rowCount > 0 ? pairs : [], 2, compare, progress);
  const size = ({ before, after }: Shift) => Math.abs(after - before);
  return {
    shifts: [...volumeShift(tables, tests), ...found.flatMap(({ shifts }) => shifts).sort((a, b) => size(b) - size(a))],
    categories: found.flatMap(({ categories }) => categories),
  };
}
