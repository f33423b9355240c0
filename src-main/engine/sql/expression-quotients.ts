import { joined, mapArgs, nodesOf, tree, type Tree } from './expression-tree';
import { sql } from './sql';

const arithmetic = new Set(
  '+ - * / % mod abs sign round trunc floor ceil ceiling greatest least sum min max'.split(' '),
);
const comparisons = new Set(['comparison', 'between', 'in']);

/** One calculation in two forms. `inDecimals` is exact, but only where each of `tests` holds. */
interface Calculation {
  asWritten: Tree;
  inDecimals: Tree;
  tests: Tree[];
}

function calculationOf(node: Tree): Calculation {
  const parts = node.args.map((arg): Calculation => {
    if (arithmetic.has(arg.name)) return calculationOf(arg);
    const operand = withExactQuotients(arg);
    return { asWritten: operand, inDecimals: operand, tests: [] };
  });
  const asWritten = { ...node, args: parts.map((part) => part.asWritten) };
  const inDecimals = { ...node, args: parts.map((part) => part.inDecimals) };
  const tests = parts.flatMap((part) => part.tests);
  if (node.isAggregate) return { asWritten, inDecimals, tests: tests.map((test) => tree`bool_and(${test})`) };
  if (node.name !== '/') return { asWritten, inDecimals, tests };
  const [dividend, divisor] = inDecimals.args as [Tree, Tree];
  const quotient = tree`TRY_CAST(${dividend} / nullif(${divisor}, 0) AS DECIMAL(18, 6))::DECIMAL(38, 6)`;
  const isExact = tree`coalesce(${quotient} * ${divisor} = ${dividend}, ${dividend} IS NULL OR ${divisor} IS NULL)`;
  return { asWritten, inDecimals: quotient, tests: [...tests, isExact] };
}

/**
 * DuckDB divides in doubles, in which 3.30 / 3 is not 1.10. This keeps a calculation in decimals, up to the comparison
 * that it is for, wherever its quotients come out even within six places. Elsewhere it stays as it was written.
 */
export function withExactQuotients(node: Tree): Tree {
  if (!arithmetic.has(node.name) && !comparisons.has(node.name)) return mapArgs(node, withExactQuotients);
  const { asWritten, inDecimals, tests } = calculationOf(node);
  if (tests.length === 0) return asWritten;
  // Through its text, a decimal becomes the nearest double.
  const value = comparisons.has(node.name) ? inDecimals : tree`${inDecimals}::VARCHAR::DOUBLE`;
  const exact = tree`CASE WHEN ${joined(tests, sql` AND `, sql`true`)} THEN ${value} END`;
  // What overflows a decimal is still a double. DuckDB cannot catch an error around an aggregate.
  const aggregates = nodesOf(node).some(({ isAggregate }) => isAggregate);
  return tree`coalesce(${aggregates ? exact : tree`TRY(${exact})`}, ${asWritten})`;
}
