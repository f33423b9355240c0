import { dateOrders, type DateOrder, type Question } from '@shared/columns/profile';
import { counted, formatCount } from '@shared/wording';
import { sql, type Sql } from '../sql/sql';
import { numericDatePattern } from '../values/date';
import type { Evidence, Proposal } from './evidence';
import { weigh, type Votes } from './votes';

/** The dates in numbers that are written with one separator, and do not start with a year of four digits. */
export interface Tally {
  separator: string;
  example: string;
  cells: number;
  /** Those that could have the day or the month first, and are not the same either way. */
  open: number;
  dmy: Votes;
  mdy: Votes;
  /** Those that can only start with the year. */
  ymd: Votes;
  /** Those that could start with the year. */
  yearMayLead: number;
  /** Those that are no date in any order. */
  impossible: number;
  /** How many different first and last numbers there are, and the largest of each. */
  firsts: number;
  lasts: number;
  largestFirst: number;
  largestLast: number;
}

/** The commonest separator comes first. */
export function tallyDates({ session, counts }: Evidence): Promise<Tally[]> {
  const cells = (condition: Sql) => sql`coalesce(sum(n) FILTER (${condition}), 0)::DOUBLE`;
  const votes = (condition: Sql) =>
    sql`{ cells: ${cells(condition)}, texts: (count(*) FILTER (${condition}))::DOUBLE }`;
  const [dmy, mdy] = [
    sql`(a BETWEEN 1 AND 31 AND b BETWEEN 1 AND 12)`,
    sql`(b BETWEEN 1 AND 31 AND a BETWEEN 1 AND 12)`,
  ];
  const ymd = sql`(regexp_full_match(day, '\\d\\d\\D\\d+\\D\\d\\d') AND b BETWEEN 1 AND 12 AND c BETWEEN 1 AND 31)`;
  const days = sql`SELECT regexp_extract(text, ${`^\\D*(${numericDatePattern})(?:\\D|$)`}, 1) AS day, sum(n) AS n
    FROM ${counts} GROUP BY day HAVING day <> ''`;
  const number = (place: number) => sql`regexp_extract_all(day, '\\d+')[${place}]::INTEGER`;
  return session.rows<Tally>(sql`
    SELECT regexp_extract(day, '\\D') AS separator, arg_max(day, (n, day)) AS example, sum(n) AS cells,
      ${cells(sql`${dmy} AND ${mdy} AND a <> b`)} AS open, ${votes(sql`${dmy} AND NOT ${mdy}`)} AS dmy,
      ${votes(sql`${mdy} AND NOT ${dmy}`)} AS mdy, ${votes(sql`${ymd} AND NOT ${dmy}`)} AS ymd,
      ${cells(ymd)} AS yearMayLead, ${cells(sql`NOT (${dmy} OR ${mdy} OR ${ymd})`)} AS impossible,
      count(DISTINCT a) AS firsts, count(DISTINCT c) AS lasts, max(a) AS largestFirst, max(c) AS largestLast
    FROM (SELECT *, ${number(1)} AS a, ${number(2)} AS b, ${number(3)} AS c FROM (${days}))
    GROUP BY separator ORDER BY cells DESC, separator DESC`);
}

const ask = (message: string, orders: DateOrder[], assumed: DateOrder): Question => ({
  message: `${message} They were read ${dateOrders[assumed].toLowerCase()}.`,
  choices: orders.map((dateOrder) => ({
    label: dateOrders[dateOrder],
    settings: { dateOrder },
    assumed: dateOrder === assumed,
  })),
});

type Order = { dateOrder: DateOrder; question?: Question };

function dayOrMonthFirst({ dmy, mdy, open, example, separator }: Tally, { conventions }: Evidence): Order {
  const usual = conventions.dateOrder ?? (conventions.semicolons || separator !== '/' ? 'dmy' : 'mdy');
  const dateOrder = dmy.cells > mdy.cells ? 'dmy' : mdy.cells > dmy.cells ? 'mdy' : usual;
  const [votes, against] = dateOrder === 'dmy' ? [dmy, mdy] : [mdy, dmy];
  const doubts = {
    none: `Dates such as ${example} could have the day or the month first.`,
    weak: `${counted(open, 'date')} could have the day or the month first, and only ${counted(votes.cells, 'other shows', 'others show')} which.`,
    split: `The dates disagree: ${formatCount(dmy.cells)} must have the day first, and ${formatCount(mdy.cells)} the month.`,
    settled: undefined,
  };
  const doubt = doubts[weigh(votes, against, open)];
  return doubt ? { dateOrder, question: ask(doubt, ['dmy', 'mdy'], dateOrder) } : { dateOrder };
}

/** In 24-03-01, 24-03-02 and so on, either end could be the year. It is likelier the one that varies less. */
function orderOf(tally: Tally, evidence: Evidence): Order {
  const { cells, ymd, yearMayLead, firsts, lasts, largestFirst, largestLast, separator, example } = tally;
  const yearLast = dayOrMonthFirst(tally, evidence);
  if (yearMayLead < 0.9 * cells) return yearLast;
  if (weigh(ymd, tally.mdy, yearMayLead - ymd.cells) === 'settled') return { dateOrder: 'ymd' };

  const nextYear = (evidence.conventions.year + 1) % 100;
  const dashed = separator === '-';
  const leadsWithDays = largestFirst > nextYear && ymd.cells === 0;
  if (leadsWithDays || lasts < firsts + (dashed ? 0 : 2)) return yearLast;
  const dateOrder = lasts > firsts && (dashed || lasts > 12 || largestLast > nextYear) ? 'ymd' : yearLast.dateOrder;
  const orders: DateOrder[] = yearLast.question ? ['dmy', 'mdy', 'ymd'] : [yearLast.dateOrder, 'ymd'];
  return { dateOrder, question: ask(`Dates such as ${example} could start or end with the year.`, orders, dateOrder) };
}

/**
 * One order holds for the column: that of the dates with its commonest separator. A date with another separator may
 * come from another source, so it follows that order only if other dates with that separator show it too.
 */
export function chooseOrder(
  [main, ...others]: Tally[],
  evidence: Evidence,
): Pick<Proposal, 'dateOrder' | 'dateSeparators' | 'question'> {
  if (!main) return {};
  const order = orderOf(main, evidence);
  if (order.question) return order;
  const strangers = others.filter((tally) => {
    const own = orderOf(tally, evidence);
    return own.question !== undefined || own.dateOrder !== order.dateOrder;
  });
  if (strangers.length === 0) return order;

  const { dateOrder } = order;
  const followers = [main, ...others].filter((tally) => !strangers.includes(tally));
  const unread = strangers.find(({ open }) => open > 0);
  return {
    dateOrder,
    dateSeparators: followers.map(({ separator }) => separator).join(''),
    question: unread && {
      message:
        `Dates such as ${unread.example} are not written as the others are. ` +
        'Those that could have the day or the month first count as mismatched.',
      choices: [{ label: `Read all ${dateOrders[dateOrder].toLowerCase()}`, settings: { dateOrder }, assumed: false }],
    },
  };
}
