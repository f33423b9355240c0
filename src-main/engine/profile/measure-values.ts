import type { ColumnMeasures, NumberStatistics, Reading } from '@shared/profile';
import type { Session } from '../sql/session';
import { sql, type Sql } from '../sql/sql';
import { isMissing, missingPattern } from '../values/missing';
import { isNumeric, isTemporal, isText, positionOf, toScalar, valueOf } from '../values/value';
import { frequenciesOf, measureFrequencies, type Frequencies, type Listed } from './frequencies';
import { histogramOf } from './histogram';
import { describe, noStatistics, type Distribution } from './moments';

export type ValueMeasures = Frequencies & NumberStatistics & Pick<ColumnMeasures, 'histogram' | 'rareValues'>;

const undistributed = { ...noStatistics, histogram: null, rareValues: [] };
const regrouped = (values: Sql) =>
  sql`(SELECT value, misfit, sum(n)::BIGINT AS n FROM ${values} GROUP BY value, misfit)`;

async function distributionOf(session: Session, values: Sql, position: Sql): Promise<Distribution> {
  const [positions, weights] = (await session.doubles(
    sql`SELECT ${position} AS place, n::DOUBLE FROM ${values} WHERE isfinite(place) ORDER BY place`,
  )) as [Float64Array, Float64Array];
  let count = 0;
  for (let index = 0; index < weights.length; index++) count += weights[index]!;
  return { values: positions, weights, count };
}

function hasRepeats(sorted: Float64Array): boolean {
  for (let index = 1; index < sorted.length; index++) if (sorted[index] === sorted[index - 1]) return true;
  return false;
}

/** For integers whose sum may pass 2^53, where doubles skip some. */
async function describeLargeIntegers(
  session: Session,
  values: Sql,
  distribution: Distribution,
): Promise<NumberStatistics> {
  // Summed in two halves, since the whole could overflow even 128 bits.
  const half = 10n ** 19n;
  const parts = await session.one<Record<'high' | 'low' | 'middle', number | string>>(sql`
    SELECT sum(value // ${half} * n) AS high, sum(value % ${half} * n) AS low, quantile_disc(value, 0.5) AS middle FROM ${values}`);
  const sum = BigInt(parts.high) * half + BigInt(parts.low);
  const statistics = describe(distribution);
  const exact = {
    sum: Number.isSafeInteger(Number(sum)) ? Number(sum) : String(sum),
    mean: Number(sum) / distribution.count,
  };
  if (typeof parts.middle === 'number') return { ...statistics, ...exact };
  const fromMiddle = sql`coalesce(TRY(value - ${BigInt(parts.middle)})::DOUBLE, value::DOUBLE - ${Number(parts.middle)})`;
  const { stdDev, skewness, kurtosis } = describe(await distributionOf(session, values, fromMiddle));
  return { ...statistics, ...exact, stdDev, skewness, kurtosis };
}

async function describeAll(session: Session, values: Sql, distribution: Distribution, reading: Reading) {
  const largest = Math.max(Math.abs(distribution.values[0] ?? 0), Math.abs(distribution.values.at(-1) ?? 0));
  let statistics = noStatistics;
  if (reading.type === 'integer' && largest * distribution.count > Number.MAX_SAFE_INTEGER) {
    statistics = await describeLargeIntegers(session, values, distribution);
  } else if (isNumeric(reading.type)) {
    statistics = describe(distribution);
  }
  return { ...statistics, ...histogramOf(distribution, reading) };
}

function typedValues(counts: Sql, reading: Reading): Sql {
  const filled = sql`${counts} WHERE NOT ${isMissing(sql`text`, reading)}`;
  if (isText(reading.type)) return sql`SELECT text AS value, NULL AS misfit, n FROM ${filled}`;
  return sql`SELECT value, CASE WHEN value IS NULL THEN text END AS misfit, n
    FROM (SELECT ${valueOf(sql`text`, reading)} AS value, text, n FROM ${filled})`;
}

/** Measures a column's values under one reading, from the counts of its texts. */
export async function measureValues(session: Session, counts: Sql, reading: Reading): Promise<ValueMeasures> {
  const typed = typedValues(counts, reading);
  if (isText(reading.type))
    return { ...(await measureFrequencies(session, sql`(${typed})`, reading)), ...undistributed };
  return session.withStored(typed, async (values) => {
    if (reading.type === 'boolean')
      return { ...(await measureFrequencies(session, regrouped(values), reading)), ...undistributed };

    const distribution = await distributionOf(session, values, positionOf(sql`value`, reading.type));
    // Two texts rarely share a value, and the sorted values show whether any do. Infinities are not among them.
    const shared = hasRepeats(distribution.values) || (reading.type === 'number' && !reading.plain);
    const frequencies = await measureFrequencies(session, shared ? regrouped(values) : values, reading);
    return { ...frequencies, ...(await describeAll(session, values, distribution, reading)) };
  });
}

/** The same for a column of few texts, which are fetched in one query, unless they are read as they were `fetched`. */
export async function measureFewValues(
  session: Session,
  counts: Sql,
  reading: Reading,
  fetched?: Listed[],
): Promise<ValueMeasures> {
  if (fetched && isText(reading.type)) {
    const missing = new RegExp(`^${missingPattern(reading)}$`);
    const filled = fetched.filter(({ value }) => reading.plain || !missing.test(value as string));
    return { ...frequenciesOf(filled, reading), ...undistributed };
  }
  const values = sql`(${typedValues(counts, reading)})`;
  const hasPlace = isNumeric(reading.type) || isTemporal(reading.type);
  const texts = await session.rows<Listed & { place: number | null }>(sql`
    SELECT ${toScalar(sql`v.value`, reading)} AS value, misfit, n AS count, hash(v.value)::DOUBLE AS hash,
      ${hasPlace ? positionOf(sql`v.value`, reading.type) : null} AS place
    FROM ${values} AS v ORDER BY v.value, misfit`);
  const frequencies = frequenciesOf(texts, reading);
  if (!hasPlace) return { ...frequencies, ...undistributed };
  const finite = texts.filter(({ place }) => Number.isFinite(place));
  const distribution = {
    values: Float64Array.from(finite, ({ place }) => place!),
    weights: Float64Array.from(finite, ({ count }) => count),
    count: finite.reduce((sum, { count }) => sum + count, 0),
  };
  return { ...frequencies, ...(await describeAll(session, values, distribution, reading)) };
}
