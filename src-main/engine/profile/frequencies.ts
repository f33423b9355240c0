import type { ColumnMeasures, Reading, Scalar } from '@shared/profile';
import type { Session } from '../sql/session';
import { sql, type Sql } from '../sql/sql';
import { isTemporal, toScalar } from '../values/value';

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
  topValues: top.slice(0, topCount).map(({ value, count }) => ({ value: spelledOut(value), count })),
  topMismatched,
  sample: sample.map(({ value }) => value),
});

/** `values` has one row for each different value: `value` if it is valid, otherwise its text as `misfit`; and `n`. */
export async function measureFrequencies(session: Session, values: Sql, reading: Reading): Promise<Frequencies> {
  const infinite = reading.type === 'number' ? sql`WHEN isinf(value) THEN 1 + (value < 0)::INTEGER` : sql``;
  const extreme = (pick: Sql) =>
    toScalar(sql`${pick}(CASE WHEN classed.kind = 0 THEN ${pick}(value) END) OVER ()`, reading);
  const classes = await session.rows<Class & Pick<Frequencies, 'min' | 'max'>>(sql`
    SELECT n, ['finite', 'infinite', 'negative', 'mismatched'][classed.kind + 1] AS kind, count(*) AS size,
      ${extreme(sql`min`)} AS min, ${extreme(sql`max`)} AS max
    FROM (SELECT value, n, CASE WHEN value IS NULL THEN 3 ${infinite} ELSE 0 END AS kind FROM ${values}) AS classed
    GROUP BY n, classed.kind ORDER BY 1, 2`);
  const counts = countsOf(classes);

  const first = <Value>(column: Sql, shown: Sql, order: Sql, limit: number) =>
    session.rows<{ value: Value; count: number }>(sql`
      SELECT ${shown} AS value, n AS count FROM (SELECT ${column} AS found, n FROM ${values})
      WHERE found IS NOT NULL ORDER BY ${order} LIMIT ${limit}`);
  const [shown, commonest] = [toScalar(sql`found`, reading), sql`n DESC, found`];
  const few = counts.countDistinct <= sampleSize;
  const top = await first<Scalar>(sql`value`, shown, commonest, few ? sampleSize : topCount);
  const sample =
    few || isTemporal(reading.type) ? top : await first<Scalar>(sql`value`, shown, sql`hash(found)`, sampleSize);
  const topMismatched =
    counts.countMismatched > 0 ? await first<string>(sql`misfit`, sql`found`, commonest, topCount) : [];
  return assemble(counts, classes[0]?.min, classes[0]?.max, top, topMismatched, sample);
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
    if (last?.value === text.value && last.misfit === text.misfit) last.count += text.count;
    else merged.push({ ...text });
  }
  const kindOf = ({ value }: Listed): Class['kind'] =>
    value === null ? 'mismatched' : value === Infinity ? 'infinite' : value === -Infinity ? 'negative' : 'finite';
  const classes = new Map<string, Class>();
  for (const each of merged) {
    const [n, kind] = [each.count, kindOf(each)];
    classes.set(n + kind, { n, kind, size: 1 + (classes.get(n + kind)?.size ?? 0) });
  }
  const counts = countsOf([...classes.values()].sort((a, b) => a.n - b.n || (a.kind < b.kind ? -1 : 1)));
  const commonest = (a: { count: number }, b: { count: number }) => b.count - a.count;
  const valid = merged.filter((each): each is Listed & { value: Scalar } => each.value !== null);
  const finite = valid.filter((each) => kindOf(each) === 'finite');
  const few = counts.countDistinct <= sampleSize;
  const top = valid.toSorted(commonest).slice(0, few ? sampleSize : topCount);
  const sample = few || isTemporal(reading.type) ? top : valid.toSorted((a, b) => a.hash - b.hash).slice(0, sampleSize);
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
