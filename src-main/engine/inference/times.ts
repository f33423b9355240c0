import { counted, formatCount } from '@shared/wording';
import { isNamedAs } from '../facts/names';
import { drifts, type SampledColumn } from '../facts/sample';
import { inParallel } from '../in-parallel';
import { edgePosition } from '../profile/histogram';
import { sql } from '../sql/sql';
import { cell } from '../sql/table';
import { valueOf } from '../values/value';
import { eachColumn, leastEvidence, type DatasetFacts, type Proposal, type Proposer } from './proposal';

export const isCleanTime = ({ role, countMismatched }: SampledColumn): boolean =>
  role === 'time' && countMismatched === 0;

const [day, year] = [86_400_000, 365.25 * 86_400_000];

const extentOf = ({ min, max }: SampledColumn) => {
  const [first, last] = [edgePosition(String(min)), edgePosition(String(max))];
  return { first, last, span: last - first };
};
const yearOf = (time: number) => String(Math.min(9999, Math.max(1, new Date(time).getUTCFullYear()))).padStart(4, '0');
const seen = ({ min, max }: SampledColumn) => `It runs from ${String(min).slice(0, 10)} to ${String(max).slice(0, 10)}`;
const floorOf = (column: SampledColumn) =>
  `${yearOf(extentOf(column).first - Math.max(year, 2 * extentOf(column).span))}-01-01`;

const looksAhead = (column: SampledColumn, now: number) => extentOf(column).last > now || isNamedAs(column, 'planned');

/** Dates of events move on with each delivery, whatever the order of the rows. Those of a long-closed period do not. */
function isClosed(column: SampledColumn, now: number): boolean {
  const { span, last } = extentOf(column);
  return (
    column.semanticType === 'birth_date' ||
    (!isNamedAs(column, 'event') && !drifts(column) && span > year && last < now - year)
  );
}

export const notFuture = eachColumn((column, { now }) => {
  if (!isCleanTime(column) || looksAhead(column, now)) return undefined;
  return { rule: 'notFuture', reason: `${seen(column)}, all in the past.`, passRate: 1 };
});

export const period = eachColumn((column, { now }) => {
  if (!isCleanTime(column) || !isClosed(column, now)) return undefined;
  const { last, span } = extentOf(column);
  const params = { min_time: floorOf(column), max_time: `${yearOf(last + span)}-12-31` };
  const reason = `${seen(column)}, and does not move on from row to row.`;
  return { rule: 'betweenTimes', params, reason, passRate: 1 };
});

export const earliest = eachColumn((column, { now }) => {
  if (!isCleanTime(column) || isClosed(column, now) || floorOf(column).startsWith('0001')) return undefined;
  // Rows that come newest first may go on to any earlier time.
  if (drifts(column) && column.trend < 0) return undefined;
  const reason = `${seen(column)}. Later times are to be expected, so only the start is bounded.`;
  return { rule: 'afterDateTime', params: { datetime: floorOf(column) }, reason, passRate: 1 };
});

/** A time that may lie ahead still has a horizon, beyond which it is a placeholder or a typo. */
export const horizon = eachColumn((column, { now }) => {
  if (!isCleanTime(column) || isClosed(column, now) || drifts(column) || !looksAhead(column, now)) return undefined;
  const { last, span } = extentOf(column);
  const datetime = `${yearOf(Math.max(last, now) + Math.max(20 * year, 2 * span))}-01-01`;
  if (datetime.startsWith('9999')) return undefined;
  const reason = `${seen(column)}. It may lie ahead, but not by decades.`;
  return { rule: 'beforeDateTime', params: { datetime }, reason, passRate: 1 };
});

async function rowsPerPeriodOf(column: SampledColumn, { session, table }: DatasetFacts): Promise<Proposal[]> {
  const { span } = extentOf(column);
  const yearly = column.countDistinct <= span / year + 2;
  const unit = span > 100 * day ? (yearly ? 'year' : 'month') : span > 7 * day ? 'day' : 'hour';
  const periods = await session.tuples<[number, number]>(sql`
    SELECT date_diff(${unit}, TIMESTAMP '2000-01-01', period), count(*)
    FROM (SELECT date_trunc(${unit}, ${valueOf(cell(column.index), column.reading)}::TIMESTAMP) AS period FROM ${table.name})
    WHERE period IS NOT NULL GROUP BY period ORDER BY period`);
  if (periods.length < 4 || periods.at(-1)![0] - periods[0]![0] + 1 !== periods.length) return [];
  const sizes = periods.slice(1, -1).map(([, size]) => size);
  const [fewest, most] = [sizes.reduce((a, b) => Math.min(a, b)), sizes.reduce((a, b) => Math.max(a, b))];
  // A period is never empty by chance only if each has about as many rows, as daily readings do, or many rows.
  if (fewest < 10 && most > 2 * fewest) return [];
  const params = { interval_name: unit, min_size: Math.max(1, Math.floor(fewest / 10)), partial_ends: true };
  const reason = `Each of its ${formatCount(sizes.length)} whole ${unit}s has at least ${counted(fewest, 'row')}, so a gap would mean that some are lost.`;
  return [{ rule: 'timeDistributionSize', columns: [column.name], params, reason, passRate: 1 }];
}

export const rowsPerPeriod: Proposer = async (facts) => {
  const events = facts.columns.filter(
    (column) => isCleanTime(column) && column.semanticType !== 'birth_date' && column.countValid >= leastEvidence,
  );
  // Lost rows leave the same gap in every column of times, so one check is enough.
  return (await inParallel(events.slice(0, 3), 3, (column) => rowsPerPeriodOf(column, facts))).flat().slice(0, 1);
};
