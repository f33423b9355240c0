import type { NumberStatistics } from '@shared/columns/profile';

/** Finite values in ascending order, each with how often it occurs. */
export interface Distribution {
  values: Float64Array;
  weights: Float64Array;
  count: number;
}

/** Neumaier's summation, which carries what each addition rounds away. */
class Total {
  private sum = 0;
  private lost = 0;

  add(term: number): void {
    const next = this.sum + term;
    this.lost += Math.abs(this.sum) >= Math.abs(term) ? this.sum - next + term : term - next + this.sum;
    this.sum = next;
  }

  get value(): number {
    return this.sum + this.lost;
  }
}

/**
 * The power of ten that makes every value a whole number, or 0 if there is none. Text such as 0.1 has no exact double,
 * but scaled it has, so that 0.1 + 0.2 comes to 0.3.
 */
function decimalScale(values: Float64Array): number {
  const largest = Math.max(Math.abs(values[0]!), Math.abs(values.at(-1)!));
  let scale = 1;
  for (let index = 0; index < values.length; index++) {
    while (Math.round(values[index]! * scale) / scale !== values[index]) {
      scale *= 10;
      if (scale > 1e15 || largest * scale > 1e15) return 0;
    }
  }
  return scale;
}

/** Linear interpolation between ranks, as in pandas. `at` gives the value at an index of the distribution. */
function quantile({ weights, count }: Distribution, share: number, at: (index: number) => number): number {
  const rank = (count - 1) * share;
  const below = Math.floor(rank);
  let index = 0;
  let seen = weights[0]!;
  while (seen <= below) seen += weights[++index]!;
  if (rank === below || seen > below + 1) return at(index);
  return at(index) * (1 - (rank - below)) + at(index + 1) * (rank - below);
}

export const noStatistics: NumberStatistics = {
  sum: null,
  mean: null,
  stdDev: null,
  median: null,
  q1: null,
  q3: null,
  skewness: null,
  kurtosis: null,
};

export function describe(distribution: Distribution): NumberStatistics {
  const { values, weights, count: n } = distribution;
  if (n === 0) return noStatistics;
  const exactScale = decimalScale(values);
  const scale = exactScale || 1;
  const at = exactScale ? (index: number) => Math.round(values[index]! * scale) : (index: number) => values[index]!;

  const middle = quantile(distribution, 0.5, at);
  // Deviations are measured from the median in a power of two near the range, so no fourth power overflows.
  const range = at(values.length - 1) / 2 - at(0) / 2;
  const unit = range > 0 ? 2 ** Math.floor(Math.log2(range)) : 1;
  const [sum, first] = [new Total(), new Total()];
  for (let index = 0; index < values.length; index++) {
    sum.add(at(index) * weights[index]!);
    first.add(((at(index) - middle) / unit) * weights[index]!);
  }
  const shift = first.value / n;
  const [second, third, fourth] = [new Total(), new Total(), new Total()];
  for (let index = 0; index < values.length; index++) {
    const deviation = (at(index) - middle) / unit - shift;
    const square = deviation * deviation * weights[index]!;
    second.add(square);
    third.add(square * deviation);
    fourth.add(square * deviation * deviation);
  }

  const [m2, m3, m4] = [second.value / n, third.value / n, fourth.value / n];
  const finite = (value: number) => (Number.isFinite(value) ? value + 0 : null);
  const place = (value: number) => finite(value / scale);
  return {
    sum: finite(sum.value / scale),
    mean: Number.isFinite(sum.value) ? finite(sum.value / (n * scale)) : place(middle + shift * unit),
    stdDev: n > 1 ? finite((Math.sqrt(second.value / (n - 1)) * unit) / scale) : null,
    median: place(middle),
    q1: place(quantile(distribution, 0.25, at)),
    q3: place(quantile(distribution, 0.75, at)),
    skewness: n > 2 && range > 0 ? finite((Math.sqrt(n * (n - 1)) / (n - 2)) * (m3 / m2 ** 1.5)) : null,
    kurtosis: n > 3 && range > 0 ? finite(((n - 1) / ((n - 2) * (n - 3))) * ((n + 1) * (m4 / m2 ** 2 - 3) + 6)) : null,
  };
}
