import { setImmediate as yieldToEventLoop } from 'node:timers/promises';
import { writeName } from '@shared/rules/expression-text';
import { sum } from '@shared/sum';
import { isYear } from '../facts/columns';
import { isSteady, type SampledColumn } from '../facts/sample';
import { dot, heldOut, rounded } from '../facts/series';
import { inParallel } from '../in-parallel';
import { sql, type Sql } from '../sql/sql';
import { cell } from '../sql/table';
import { asNumber } from '../values/number';
import { copiesIn } from './comparisons';
import { isCleanAmount } from './numbers';
import { leastEvidence, type Proposal, type Proposer, type DatasetFacts } from './proposal';

const mostCompared = 24;

/** A column as a function of one or two others. */
interface Fit {
  target: SampledColumn;
  from: SampledColumn[];
  expression: string;
  inSql: (values: Sql[]) => Sql;
  /** It holds but for rounding, rather than being the best straight line. */
  exact: boolean;
}

const nameOf = ({ name }: SampledColumn) => writeName(name);
/** Half of the last decimal place that the column is written to. */
const roundingOf = ({ texts, type }: SampledColumn) =>
  type === 'integer'
    ? 0
    : 0.5 * 10 ** -Math.min(6, Math.max(...texts.map((text) => /[.,](\d+)\D*$/.exec(text ?? '')?.[1]?.length ?? 0)));

const operations = [
  { sign: '+', apply: (a: number, b: number) => a + b, inSql: ([a, b]: Sql[]) => sql`${a!} + ${b!}`, neutral: 0 },
  { sign: '*', apply: (a: number, b: number) => a * b, inSql: ([a, b]: Sql[]) => sql`${a!} * ${b!}`, neutral: 1 },
];

/** A sum or a product. A difference is the same relation, seen from another of its columns. */
function identityFor(target: SampledColumn, others: SampledColumn[]): Fit | undefined {
  const slack = 3 * roundingOf(target) + 1e-9;
  for (const [place, a] of others.entries()) {
    for (const b of others.slice(place + 1)) {
      for (const { sign, apply, inSql, neutral } of operations) {
        if (target.numbers.some((value, row) => Math.abs(value - apply(a.numbers[row]!, b.numbers[row]!)) > slack))
          continue;
        const nontrivial = target.numbers.filter(
          (value, row) =>
            value !== 0 &&
            [a, b].every(({ numbers }) => Math.abs(numbers[row]! - neutral) > slack) &&
            !Number.isNaN(value),
        );
        if (nontrivial.length >= leastEvidence)
          return { target, from: [a, b], expression: `${nameOf(a)} ${sign} ${nameOf(b)}`, inSql, exact: true };
      }
    }
  }
  return undefined;
}

/** Least squares on the earlier rows, kept if it predicts the later ones closely. */
function lineFor(target: SampledColumn, from: SampledColumn[]): Fit | undefined {
  const rows = [...target.numbers.keys()].filter((row) =>
    [target, ...from].every(({ numbers }) => !Number.isNaN(numbers[row])),
  );
  if (rows.length < 2 * leastEvidence) return undefined;
  const [earlier, later] = heldOut(rows.filter((_, place) => place % Math.ceil(rows.length / 200) === 0));
  const meanOf = ({ numbers }: SampledColumn) => sum(earlier, (row) => numbers[row]!) / earlier.length;
  const centred = (column: SampledColumn, mean = meanOf(column)) => earlier.map((row) => column.numbers[row]! - mean);
  const [y, u, v = u] = [centred(target), ...from.map((column) => centred(column))] as [number[], number[], number[]?];
  const [uu, uv, vv, uy, vy] = [dot(u, u), dot(u, v), dot(v, v), dot(u, y), dot(v, y)];
  const solved =
    from.length === 1
      ? [uy / uu]
      : [(uy * vv - vy * uv) / (uu * vv - uv * uv), (vy * uu - uy * uv) / (uu * vv - uv * uv)];
  const slopes = solved.map((slope) => Number(slope.toPrecision(5)));
  const along = (value: (column: SampledColumn) => number) => dot(slopes, from.map(value));
  const offset = Number((meanOf(target) - along(meanOf)).toPrecision(5));
  // Measured against the bulk of the values, since a few huge ones make any line look good.
  const bulk = target.q3! - target.q1!;
  const close = (row: number) =>
    Math.abs(target.numbers[row]! - offset - along(({ numbers }) => numbers[row]!)) < 0.2 * bulk;
  if (
    !later.every(close) ||
    !earlier.every(close) ||
    from.some((column, place) => Math.abs(slopes[place]!) * column.stdDev! < 0.05 * target.stdDev!)
  )
    return undefined;
  const constant = Math.abs(offset) < bulk / 1e4 ? 0 : offset;
  const terms = [
    ...from.map((column, place) => `${slopes[place]} * ${nameOf(column)}`),
    ...(constant === 0 ? [] : [constant]),
  ];
  return {
    target,
    from,
    expression: terms.join(' + ').replaceAll('+ -', '- '),
    inSql: (values) =>
      values.reduce((sum, value, place) => sql`${sum} + ${slopes[place]!} * ${value}`, sql`${constant}`),
    exact: false,
  };
}

/** Gives up the event loop as it goes, since it tries every pair of columns for every column. */
async function fitsIn(columns: SampledColumn[]): Promise<Fit[]> {
  const fits: Fit[] = [];
  const othersOf = (target: SampledColumn) => columns.filter((column) => column !== target);
  for (const target of columns) {
    const fit = identityFor(target, othersOf(target));
    if (fit) fits.push(fit);
  }
  const related = (a: SampledColumn, b: SampledColumn) =>
    fits.some(({ target, from }) => [a, b].every((column) => column === target || from.includes(column)));
  // Any two columns with trends are correlated, so lines are fitted only to steady ones.
  const steady = columns.filter(isSteady);
  for (const [place, target] of steady.entries()) {
    if (fits.some((fit) => fit.target === target)) continue;
    const earlier = steady.slice(0, place).filter((column) => !related(column, target));
    const choices = [
      ...earlier.map((a) => [a]),
      ...earlier.flatMap((a, first) => earlier.slice(first + 1).map((b) => [a, b])),
    ];
    for (const from of choices) {
      const fit = lineFor(target, from);
      if (fit && fits.push(fit)) break;
    }
    await yieldToEventLoop();
  }
  return fits;
}

async function proposalFor(
  { target, from, expression, inSql, exact }: Fit,
  { session, table }: DatasetFacts,
): Promise<Proposal[]> {
  const value = ({ index, reading }: SampledColumn) => asNumber(cell(index), reading);
  const { worst } = await session.one<{ worst: number }>(
    sql`SELECT coalesce(max(abs(${value(target)} - (${inSql(from.map(value))}))), 0) AS worst FROM ${table.name}`,
  );
  if (worst > (exact ? 3 * roundingOf(target) + 1e-9 : 0.4 * (target.q3! - target.q1!))) return [];
  const room = exact ? 4 * roundingOf(target) : Math.max(3 * worst, 2 * roundingOf(target), target.stdDev! / 1000);
  const tolerance = room > 0 ? rounded(room, room, 'ceil', false) : 0;
  const reason = exact
    ? 'It holds in every row, but for rounding.'
    : `This line was fitted to the earlier rows, and no row is further from it than ${Number(worst.toPrecision(2))}.`;
  return [{ rule: 'predictedBy', columns: [target.name], params: { expression, tolerance }, reason }];
}

export const formulas: Proposer = async (facts) => {
  const copies = copiesIn(facts.columns);
  const amounts = facts.columns.filter(
    (column) => isCleanAmount(column) && !isYear(column) && column.countDistinct > 2 && !copies.has(column),
  );
  const fits = await fitsIn(amounts.slice(0, mostCompared));
  return (await inParallel(fits, 3, (fit) => proposalFor(fit, facts))).flat();
};
