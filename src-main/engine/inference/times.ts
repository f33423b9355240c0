import { counted, formatCount } from '@shared/wording';
import { wordsOf } from '../formats/column-name';
import { inParallel } from '../in-parallel';
import { edgePosition } from '../profile/histogram';
import { sql } from '../sql/sql';
import { cell } from '../sql/table';
import { valueOf } from '../values/value';
import { drifts, isTime } from './roles';
import { eachColumn, leastEvidence, type Observed, type Proposal, type Proposer, type Subject } from './subject';

const [day, year] = [86_400_000, 365.25 * 86_400_000];

const extentOf = ({ min, max }: Observed) => {
  const [first, last] = [edgePosition(String(min)), edgePosition(String(max))];
  return { first, last, span: last - first };
};
const yearOf = (time: number) => String(Math.min(9999, Math.max(1, new Date(time).getUTCFullYear()))).padStart(4, '0');
const seen = ({ min, max }: Observed) => `It runs from ${String(min).slice(0, 10)} to ${String(max).slice(0, 10)}`;
const floorOf = (column: Observed) =>
  `${yearOf(extentOf(column).first - Math.max(year, 2 * extentOf(column).span))}-01-01`;

const looksAhead = (column: Observed, now: number) =>
  extentOf(column).last > now ||
  wordsOf(column.name).some((word) => /^(due|expir|until|deadline|planned|scheduled|next|renewal|eta$)/.test(word));

/** Dates of events move on with each delivery, whatever the order of the rows. Those of a long-closed period do not. */
function isClosed(column: Observed, now: number): boolean {
  const stamps = wordsOf(column.name).some((word) =>
    /^(at|on|timestamp|last|(creat|updat|modifi|order|invoic|ship|sale|sold|pa[yi]|post|transact|event).*)$/.test(word),
  );
  const { span, last } = extentOf(column);
  return column.semanticType === 'birth_date' || (!stamps && !drifts(column) && span > year && last < now - year);
}

export const notFuture = eachColumn(
  1,
  (column, { now }) =>
    isTime(column) &&
    !looksAhead(column, now) && {
      spec: { rule: 'notFuture', columns: [column.name] },
      reason: `${seen(column)}, all in the past.`,
      passRate: 1,
    },
);

export const period = eachColumn(2, (column, { now }) => {
  if (!isTime(column) || !isClosed(column, now)) return undefined;
  const { last, span } = extentOf(column);
  const params = { min_time: floorOf(column), max_time: `${yearOf(last + span)}-12-31` };
  return {
    spec: { rule: 'betweenTimes', columns: [column.name], params },
    reason: `${seen(column)}, and does not move on from row to row.`,
    passRate: 1,
  };
});

export const earliest = eachColumn(3, (column, { now }) => {
  // Rows that come newest first may go on to any earlier time.
  if (
    !isTime(column) ||
    isClosed(column, now) ||
    (drifts(column) && column.trend < 0) ||
    floorOf(column).startsWith('0001')
  )
    return undefined;
  const reason = `${seen(column)}. Later times are to be expected, so only the start is bounded.`;
  return {
    spec: { rule: 'afterDateTime', columns: [column.name], params: { datetime: floorOf(column) } },
    reason,
    passRate: 1,
  };
});

/** A time that may lie ahead still has a horizon, beyond which it is a placeholder or a slip. */
export const horizon = eachColumn(3, (column, { now }) => {
  if (!isTime(column) || isClosed(column, now) || drifts(column) || !looksAhead(column, now)) return undefined;
  const { last, span } = extentOf(column);
  const datetime = `${yearOf(Math.max(last, now) + Math.max(20 * year, 2 * span))}-01-01`;
  if (datetime.startsWith('9999')) return undefined;
  return {
    spec: { rule: 'beforeDateTime', columns: [column.name], params: { datetime } },
    reason: `${seen(column)}. It may lie ahead, but not by decades.`,
    passRate: 1,
  };
});

async function rhythmOf(column: Observed, { session, table }: Subject): Promise<Proposal[]> {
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
  // Either the rows come by the calendar, or there are so many that a period is never empty by chance.
  if (fewest < 10 && most > 2 * fewest) return [];
  const params = { interval_name: unit, min_size: Math.max(1, Math.floor(fewest / 10)), partial_ends: true };
  const reason = `Each of its ${formatCount(sizes.length)} whole ${unit}s has at least ${counted(fewest, 'row')}, so a gap would mean that some are lost.`;
  return [{ spec: { rule: 'timeDistributionSize', columns: [column.name], params }, reason, passRate: 1 }];
}

export const rhythm: Proposer = {
  level: 3,
  async propose(subject) {
    const events = subject.columns.filter(
      (column) => isTime(column) && column.semanticType !== 'birth_date' && column.countValid >= leastEvidence,
    );
    // Lost rows leave the same gap in every column of times, so one check is enough.
    return (await inParallel(events.slice(0, 3), 3, (column) => rhythmOf(column, subject))).flat().slice(0, 1);
  },
};
