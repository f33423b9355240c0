import { totalCount } from '@shared/sum';
import { present } from '../facts/series';
import { edgePosition } from '../profile/histogram';
import { sql } from '../sql/sql';
import { cell } from '../sql/table';
import { positionOf, valueOf } from '../values/value';
import type { Detected, QueryDetector } from './detector';

const sentinel = /^-?9{2,}(\.0+|\.9+)?$|^(9999-12-31|1900-01-01|1899-12-3[01]|0001-01-01)/;

/** Fences far outside the 10th and 90th percentiles, on a linear scale and also, for skewed amounts, a logarithmic one. */
function fencesOf(sorted: number[], times: boolean): { low: number; high: number; from: number; to: number } {
  const [from, to] = [sorted[Math.floor(sorted.length * 0.1)]!, sorted[Math.floor(sorted.length * 0.9)]!];
  const reach = (to - from) * (times ? 1.5 : 5);
  const ratio = times ? 1 : from > 0 ? (to / from) ** 2 : 50;
  const low = Math.min(from - reach, from < 0 ? from * ratio : Infinity);
  return { from, to, low, high: Math.max(to + reach, to * ratio) };
}

export const outliers: QueryDetector = async ({ session, table }, column) => {
  const times = column.role === 'time';
  const sorted = present(column.numbers).sort((a, b) => a - b);
  if (sorted.length < 20 || !(times || (column.role === 'amount' && column.countInfinite === 0))) return [];
  const { low, high, from, to } = fencesOf(sorted, times);
  const placeOf = (end: unknown) => (times ? edgePosition(String(end)) : Number(end));
  const [min, max] = [placeOf(column.min), placeOf(column.max)];
  // -999 among amounts that are never negative is a placeholder, however near it lies.
  const floor = !times && from >= 0 && /^-9{2,}$/.test(String(min)) ? Math.max(low, min + 0.5) : low;
  if (from === to || (min >= floor && max <= high)) return [];

  const position = positionOf(valueOf(cell(column.index), column.reading), column.type);
  const found = await session.rows<{ text: string; count: number; at: number }>(sql`
    SELECT ${cell(column.index)} AS text, count(*) AS count, min(${position})::DOUBLE AS at FROM ${table.name} WHERE ${position} NOT BETWEEN ${floor} AND ${high}
    GROUP BY text ORDER BY count DESC, text LIMIT 10000`);
  const shown = (value: number) =>
    times ? new Date(value).toISOString().slice(0, 10) : String(Number(value.toPrecision(6)));
  const reason = `Four in five values lie from ${shown(from)} to ${shown(to)}.`;
  const rest = found.filter(({ text }) => !sentinel.test(text.trim())).map(({ at }) => at);
  const hasPrices = sorted.filter((value) => /(?<!99)\.99$/.test(String(value))).length > sorted.length / 20;
  // 999 is a value like any other where the column reaches that far, and so is 999.99 among prices that end so.
  const isSentinel = ({ text, at }: (typeof found)[number]) =>
    sentinel.test(text.trim()) &&
    (times || !((hasPrices && at > 0) || rest.some((other) => other / at > 0.5 && other / at < 2)));
  const others = found.filter((entry) => !isSentinel(entry));
  // Many values far out are the column's own long tail.
  const tail = totalCount(others) > Math.max(2, column.countValid / 50);
  const standsIn = `It is a usual stand-in for no value. ${reason}`;
  return found.flatMap(({ at, ...entry }): Detected | [] => {
    if (isSentinel({ at, ...entry }))
      return { ...entry, kind: 'placeholder', confidence: 0.9, reason: standsIn, suggestion: '' };
    return tail ? [] : { ...entry, kind: 'outlier', confidence: 0.5, reason, suggestion: null };
  });
};
