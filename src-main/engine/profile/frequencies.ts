import type { ColumnMeasures, Reading, Scalar } from '@shared/columns/profile';
import type { Session } from '../sql/session';
import { sql, type Sql } from '../sql/sql';
import { exactScalar, plainValueOf } from '../values/exact';
import { isTemporal } from '../values/value';
import { byPlace } from './places';

const topCount = 10;
const sampleSize = 100;

type Counts =
  | 'countValid'
  | 'countMismatched'
  | 'countInfinite'
  | 'countNegativeInfinite'
  | 'countDistinct'
  | 'countUnique'
  | 'countValidUnique';
export interface Frequencies extends Pick<
  ColumnMeasures,
  Counts | 'min' | 'max' | 'entropy' | 'topValues' | 'topMismatched'
> {
  /** Some different values, the same on every run, by which to tell what the column holds. */
  sample: Scalar[];
}

/** The different values that occur `n` times each and are of one kind. */
interface Class {
  n: number;
  kind: 'finite' | 'infinite' | 'negative' | 'mismatched';
  size: number;
}

/** JSON has no infinity. */
const spelledOut = (value: Scalar) => (value === Infinity || value === -Infinity ? String(value) : value);

function countsOf(classes: Class[]): Pick<Frequencies, Counts | 'entropy'> {
  const total = (term: (each: Class) => number | false) =>
    classes.reduce((sum, each) => sum + each.size * (term(each) || 0), 0);
  const [filled, countDistinct] = [total(({ n }) => n), total(() => 1)];
  const countMismatched = total(({ n, kind }) => kind === 'mismatched' && n);
  return {
    countValid: filled - countMismatched,
    countMismatched,
    countInfinite: total(({ n, kind }) => (kind === 'infinite' || kind === 'negative') && n),
    countNegativeInfinite: total(({ n, kind }) => kind === 'negative' && n),
    countDistinct,
    countUnique: total(({ n }) => n === 1 && 1),
    countValidUnique: total(({ n, kind }) => n === 1 && kind !== 'mismatched' && 1),
    entropy: filled === 0 ? null : total(({ n }) => (n / filled) * Math.log2(filled / n)),
  };
}

const assemble = (
  counts: ReturnType<typeof countsOf>,
  min: Scalar | null | undefined,
  max: Scalar | null | undefined,
  top: Frequencies['topValues'],
  topMismatched: Frequencies['topMismatched'],
  sample: { value: Scalar }[],
): Frequencies => ({
  ...counts,
  min: min ?? null,
  max: max ?? null,
  topValues: top.map(({ value, count }) => ({ value: spelledOut(value), count })),
  topMismatched: topMismatched.map(({ value, count }) => ({ value, count })),
  sample: sample.map(({ value }) => value),
});

/** `values` has one row for each different value of a `place`: `value` if it is valid, otherwise its text as `misfit`; and `n`. */
export async function measureFrequencies(
  session: Session,
  values: Sql,
  reading: Reading,
): Promise<(place: number) => Frequencies> {
  const plain = plainValueOf(sql`value`, reading);
  const infinite = reading.type === 'number' ? sql`WHEN isinf(${plain}) THEN 1 + (${plain} < 0)::INTEGER` : sql``;
  const extreme = (pick: Sql) =>
    exactScalar(sql`${pick}(CASE WHEN classed.kind = 0 THEN ${pick}(value) END) OVER (PARTITION BY place)`, reading);
  const classes = await session.rows<Class & Pick<Frequencies, 'min' | 'max'> & { place: number }>(sql`
    SELECT n, ['finite', 'infinite', 'negative', 'mismatched'][classed.kind + 1] AS kind, count(*) AS size,
      ${extreme(sql`min`)} AS min, ${extreme(sql`max`)} AS max, place
    FROM (SELECT place, value, n, CASE WHEN value IS NULL THEN 3 ${infinite} ELSE 0 END AS kind FROM ${values}) AS classed
    GROUP BY place, n, classed.kind ORDER BY 1, 2`);

  const shown = exactScalar(sql`found`, reading);
  const commonest = async <Value>(column: Sql, shown: Sql) => {
    const found = await session.rows<{ place: number; value: Value; count: number }>(sql`
      SELECT place, ${shown} AS value, n AS count
      FROM (SELECT place, n, unnest(min(${column}, ${topCount})) AS found FROM ${values} GROUP BY place, n)
      QUALIFY row_number() OVER (PARTITION BY place ORDER BY n DESC, found) <= ${topCount} ORDER BY n DESC, found`);
    return byPlace(found);
  };
  const top = await commonest<Scalar>(sql`value`, shown);
  const drawn = sql`SELECT place, unnest(arg_min(${plain}, hash(value), ${sampleSize})) AS value
    FROM ${values} WHERE value IS NOT NULL GROUP BY place`;
  const sample = isTemporal(reading.type) ? top : byPlace(await session.rows<{ place: number; value: Scalar }>(drawn));
  const anyMismatched = classes.some(({ kind }) => kind === 'mismatched');
  const topMismatched = anyMismatched ? await commonest<string>(sql`misfit`, sql`found`) : () => [];
  const classesAt = byPlace(classes);
  return (place) => {
    const [first] = classesAt(place);
    return assemble(
      countsOf(classesAt(place)),
      first?.min,
      first?.max,
      top(place),
      topMismatched(place),
      sample(place),
    );
  };
}

/** One of a column's texts: its value as it leaves the engine, or else the text as `misfit`. */
export interface Listed {
  value: Scalar | null;
  misfit: string | null;
  count: number;
  /** DuckDB's hash of the value. */
  hash: number;
}

/** What `measureFrequencies` gives, from a list in the order of the values and then of the misfits. */
export function frequenciesOf(texts: Listed[], reading: Reading): Frequencies {
  const merged: Listed[] = [];
  for (const text of texts) {
    const last = merged.at(-1);
    if (last?.value === text.value && last.hash === text.hash && last.misfit === text.misfit) last.count += text.count;
    else merged.push({ ...text });
  }
  const kindOf = ({ value }: Listed): Class['kind'] =>
    value === null ? 'mismatched' : value === Infinity ? 'infinite' : value === -Infinity ? 'negative' : 'finite';
  const classes = new Map<string, Class>();
  for (const each of merged) {
    const [n, kind] = [each.count, kindOf(each)];
    classes.getOrInsert(n + kind, { n, kind, size: 0 }).size++;
  }
  const counts = countsOf([...classes.values()].sort((a, b) => a.n - b.n || (a.kind < b.kind ? -1 : 1)));
  const commonest = (a: { count: number }, b: { count: number }) => b.count - a.count;
  const valid = merged.filter((each): each is Listed & { value: Scalar } => each.value !== null);
  const finite = valid.filter((each) => kindOf(each) === 'finite');
  const top = valid.toSorted(commonest).slice(0, topCount);
  const sample = isTemporal(reading.type) ? top : valid.toSorted((a, b) => a.hash - b.hash).slice(0, sampleSize);
  const misfits = merged.flatMap(({ misfit, count }) => (misfit === null ? [] : { value: misfit, count }));
  return assemble(
    counts,
    finite[0]?.value,
    finite.at(-1)?.value,
    top,
    misfits.sort(commonest).slice(0, topCount),
    sample,
  );
}
