import type { ColumnMeasures, NumberStatistics, Reading } from '@shared/columns/profile';
import type { Session } from '../sql/session';
import { sql, type Sql } from '../sql/sql';
import { exactOf, exactScalar, plainValueOf } from '../values/exact';
import { isMissing } from '../values/missing';
import { isNumeric, isTemporal, isText, positionOf } from '../values/value';
import { frequenciesOf, measureFrequencies, type Frequencies, type Listed } from './frequencies';
import { histogramOf } from './histogram';
import { describe, noStatistics, type Distribution } from './moments';
import { atPlaces, byPlace } from './places';

export type ValueMeasures = Frequencies & NumberStatistics & Pick<ColumnMeasures, 'histogram' | 'rareValues'>;

/** Measures the columns at some places under one reading, from the counts of their texts, and gives each to `take`. */
type Measure = (
  session: Session,
  counts: Sql,
  places: number[],
  reading: Reading,
  take: (place: number, measures: ValueMeasures) => Promise<void>,
) => Promise<void>;

const undistributed = { ...noStatistics, histogram: null, rareValues: [] };
const hasPositions = ({ type }: Reading) => isNumeric(type) || isTemporal(type);
const positionIn = (value: Sql, reading: Reading) => positionOf(plainValueOf(value, reading), reading.type);
const regrouped = (values: Sql) =>
  sql`(SELECT place, value, misfit, sum(n)::BIGINT AS n FROM ${values} GROUP BY place, value, misfit)`;

function distributionOf(values: Float64Array, weights: Float64Array): Distribution {
  let count = 0;
  for (let index = 0; index < weights.length; index++) count += weights[index]!;
  return { values, weights, count };
}

/** One for each of `places`, which are in ascending order and are all that `values` has. */
async function distributionsOf(
  session: Session,
  values: Sql,
  places: number[],
  position: Sql,
): Promise<Distribution[]> {
  const several = places.length > 1;
  const [positions, weights, owners] = (await session.doubles(sql`
    SELECT ${position} AS spot, n::DOUBLE ${several ? sql`, place::DOUBLE` : sql``} FROM ${values}
    WHERE isfinite(spot) ORDER BY ${several ? sql`place, spot` : sql`spot`}`)) as [
    Float64Array,
    Float64Array,
    Float64Array?,
  ];
  if (!owners) return [distributionOf(positions, weights)];
  let end = 0;
  return places.map((place) => {
    const start = end;
    while (owners[end] === place) end++;
    return distributionOf(positions.subarray(start, end), weights.subarray(start, end));
  });
}

function hasRepeats(sorted: Float64Array): boolean {
  for (let index = 1; index < sorted.length; index++) if (sorted[index] === sorted[index - 1]) return true;
  return false;
}

/** For integers whose sum may pass 2^53, where doubles skip some. */
async function describeLargeIntegers(
  session: Session,
  all: Sql,
  place: number,
  distribution: Distribution,
): Promise<NumberStatistics> {
  const values = atPlaces(all, [place]);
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
  const [centred] = await distributionsOf(session, values, [place], fromMiddle);
  const { stdDev, skewness, kurtosis } = describe(centred!);
  return { ...statistics, ...exact, stdDev, skewness, kurtosis };
}

async function describeAll(session: Session, values: Sql, place: number, distribution: Distribution, reading: Reading) {
  const largest = Math.max(Math.abs(distribution.values[0] ?? 0), Math.abs(distribution.values.at(-1) ?? 0));
  let statistics = noStatistics;
  if (reading.type === 'integer' && largest * distribution.count > Number.MAX_SAFE_INTEGER) {
    statistics = await describeLargeIntegers(session, values, place, distribution);
  } else if (isNumeric(reading.type)) {
    statistics = describe(distribution);
  }
  return { ...statistics, ...histogramOf(distribution, reading) };
}

function typedValues(counts: Sql, places: number[], reading: Reading): Sql {
  const filled = sql`${atPlaces(counts, places)} WHERE NOT ${isMissing(sql`text`, reading)}`;
  if (isText(reading.type)) return sql`(SELECT place, text AS value, NULL AS misfit, n FROM ${filled})`;
  return sql`(SELECT place, value, CASE WHEN value IS NULL THEN text END AS misfit, n
    FROM (SELECT place, ${exactOf(sql`text`, reading)} AS value, text, n FROM ${filled}))`;
}

export const measureValues: Measure = async (session, counts, places, reading, take) => {
  await using scope = session.scope();
  const typed = typedValues(counts, places, reading);
  const values = isText(reading.type) ? typed : (await scope.store(typed)).name;
  const distributions = hasPositions(reading)
    ? await distributionsOf(session, values, places, positionIn(sql`value`, reading))
    : [];
  // Two texts rarely share a value, and the sorted values show whether any do. Infinities are not among them.
  const shared =
    reading.type === 'boolean' ||
    (reading.type === 'number' && !reading.plain) ||
    distributions.some((distribution) => hasRepeats(distribution.values));
  const frequenciesAt = await measureFrequencies(session, shared ? regrouped(values) : values, reading);
  for (const [index, place] of places.entries()) {
    const distribution = distributions[index];
    const described = distribution ? await describeAll(session, values, place, distribution, reading) : undistributed;
    await take(place, { ...frequenciesAt(place), ...described });
  }
};

/** The same for few texts, which are fetched in one query. */
export const measureFewValues: Measure = async (session, counts, places, reading, take) => {
  const values = typedValues(counts, places, reading);
  const textsAt = byPlace(
    await session.rows<Listed & { place: number; spot: number | null }>(sql`
      SELECT place, ${exactScalar(sql`v.value`, reading)} AS value, misfit, n AS count, hash(v.value)::DOUBLE AS hash,
        ${hasPositions(reading) ? positionIn(sql`v.value`, reading) : null} AS spot
      FROM ${values} AS v ORDER BY v.value, misfit`),
  );
  for (const place of places) {
    const finite = textsAt(place).filter(({ spot }) => Number.isFinite(spot));
    const distribution = distributionOf(
      Float64Array.from(finite, ({ spot }) => spot!),
      Float64Array.from(finite, ({ count }) => count),
    );
    const described = await describeAll(session, values, place, distribution, reading);
    await take(place, { ...frequenciesOf(textsAt(place), reading), ...described });
  }
};
