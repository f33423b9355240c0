import { expressionFunctions } from '@shared/rules/expression-functions';
import { attempted, call, leaf, type Tree } from './expression-tree';
import { confirmed, join, sql, type Sql } from './sql';

/** A node of DuckDB's syntax tree, with the fields of every class that is allowed. Its place is in bytes. */
export interface Syntax {
  class: string;
  type: string;
  query_location?: number;
  query_location_length?: number;
  column_names?: string[];
  literal?: { kind: string; text?: string };
  function_name?: string;
  qualified_name?: { path: string[] };
  arguments?: { name?: string; expression: Syntax }[];
  distinct?: boolean;
  filter?: Syntax;
  children?: Syntax[];
  left?: Syntax;
  right?: Syntax;
  input?: Syntax;
  lower?: Syntax;
  upper?: Syntax;
  case_checks?: { when_expr: Syntax; then_expr: Syntax }[];
  else_expr?: Syntax;
  child?: Syntax;
  try_cast?: boolean;
  type_expr?: Syntax;
  type_name?: string;
}

/** Is given each name and call, and makes the error for a node that is not allowed. */
export interface Listener {
  reference(name: string, at: Syntax, inAggregate: boolean): void;
  call(name: string, at: Syntax): void;
  refuse(message: string, at: Syntax): Error;
}

const functionNames = new Set(expressionFunctions.map(({ name }) => name));
const aggregateNames = new Set(expressionFunctions.flatMap(({ name, aggregates }) => (aggregates ? [name] : [])));
/** What the parser makes of operators, and of `INTERVAL 3 DAY`. */
const implied = /^([-+*/%^]|\*\*|\/\/|\|\||!?~~\*?|(not_)?i?like_escape|to_(year|month|week|hour|minute|second)s)$/;
const clockWords = new Set(['current_date', 'current_timestamp']);

/** Types of one small value. A cast to bytes, bits or a list and back would multiply a text's length. */
const castTypes = new RegExp(
  `^(${[
    'VARCHAR|NVARCHAR|TEXT|STRING|B?P?CHAR|JSON|UUID|BOOL|BOOLEAN|LOGICAL',
    'U?(TINY|SMALL|BIG|HUGE)INT|U?INTEGER|U?INT\\d*|LONG|SHORT|SIGNED|DOUBLE|FLOAT[48]?|REAL|DEC|DECIMAL|NUMERIC',
    'DATE|DATETIME|INTERVAL|TIME(STAMP)?(TZ|_S|_MS|_US|_NS| WITH TIME ZONE)?',
  ].join('|')})$`,
);

const infixes: Record<string, Sql> = {
  COMPARE_EQUAL: sql` = `,
  COMPARE_NOTEQUAL: sql` <> `,
  COMPARE_LESSTHAN: sql` < `,
  COMPARE_LESSTHANOREQUALTO: sql` <= `,
  COMPARE_GREATERTHAN: sql` > `,
  COMPARE_GREATERTHANOREQUALTO: sql` >= `,
  COMPARE_DISTINCT_FROM: sql` IS DISTINCT FROM `,
  COMPARE_NOT_DISTINCT_FROM: sql` IS NOT DISTINCT FROM `,
  CONJUNCTION_AND: sql` AND `,
  CONJUNCTION_OR: sql` OR `,
};

const operators: Record<string, Pick<Tree, 'name' | 'write'>> = {
  OPERATOR_NOT: { name: 'not', write: (args) => sql`(NOT ${args})` },
  OPERATOR_IS_NULL: { name: 'is null', write: (args) => sql`(${args} IS NULL)` },
  OPERATOR_IS_NOT_NULL: { name: 'is not null', write: (args) => sql`(${args} IS NOT NULL)` },
  OPERATOR_COALESCE: { name: 'coalesce', write: (args) => sql`coalesce(${args})` },
  COMPARE_IN: { name: 'in', write: ([value, ...list]) => sql`(${value!} IN (${list}))` },
  COMPARE_NOT_IN: { name: 'in', write: ([value, ...list]) => sql`(${value!} NOT IN (${list}))` },
  ARRAY_EXTRACT: { name: 'slice', write: (args) => sql`array_extract(${args})` },
  ARRAY_SLICE: { name: 'slice', write: (args) => sql`array_slice(${args})` },
};

const refusals: Record<string, string> = {
  SUBQUERY: 'An expression cannot hold a query. To look at another dataset, use a cross-table rule.',
  WINDOW: 'An expression cannot use OVER. To compare rows with each other, use an aggregation rule.',
};

function literalOf({ kind, text = '' }: NonNullable<Syntax['literal']>): Tree | undefined {
  if (kind === 'STRING') return leaf(sql`${text}`, { literal: { kind: 'text', text } });
  if (kind === 'NULL_LITERAL') return leaf(sql`NULL`, { literal: { kind: 'other', text } });
  if (kind === 'BOOLEAN') return leaf(sql`${text === 'true'}`, { literal: { kind: 'other', text } });
  if ((kind !== 'INTEGER' && kind !== 'NUMERIC') || !/^-?[\d_.]+(e[-+]?\d+)?$/i.test(text)) return undefined;
  return leaf(sql`(${confirmed(text)})`, { literal: { kind: 'number', text } });
}

/** The tree of what DuckDB parsed. Only what is listed here can be in it. */
export function treeOf(node: Syntax, listener: Listener, inAggregate = false): Tree {
  const each = (nodes: (Syntax | undefined)[], within = inAggregate) =>
    nodes.flatMap((child) => (child ? treeOf(child, listener, within) : []));
  const refusal = (message = refusals[node.class] ?? 'This kind of SQL cannot be used in an expression.') =>
    listener.refuse(message, node);

  switch (node.class) {
    case 'CONSTANT': {
      const literal = literalOf(node.literal!);
      if (literal) return literal;
      throw refusal();
    }
    case 'COLUMN_REF': {
      const name = node.column_names!.join('.');
      if (node.column_names!.length > 1) throw refusal(`Put a name with a point in it in double quotes: "${name}".`);
      if (clockWords.has(name.toLowerCase())) return leaf(confirmed(name), { name: name.toLowerCase() });
      listener.reference(name, node, inAggregate);
      return leaf(sql``, { reference: name });
    }
    case 'FUNCTION': {
      const written = (node.qualified_name?.path ?? [node.function_name])
        .join('.')
        .replace(/^main\./, '')
        .toLowerCase();
      const name = written === 'count_star' ? 'count' : written;
      if (!functionNames.has(name) && !implied.test(name))
        throw refusal(`There is no function named ${name} in an expression.`);
      if (node.arguments?.some((argument) => argument.name)) throw refusal('Give arguments in order, without names.');
      listener.call(name, node);
      const isAggregate = aggregateNames.has(name);
      const args = each(node.arguments?.map(({ expression }) => expression) ?? [], inAggregate || isAggregate);
      if (!isAggregate && (node.distinct || node.filter)) throw refusal();
      if (!isAggregate) return call(name, args);
      if (written === 'count_star') args.push(leaf(sql``, { reference: '*' }));
      const write = (parts: Sql[]) => {
        const over = sql`${confirmed(name)}(${node.distinct ? sql`DISTINCT ` : sql``}${parts.slice(0, args.length)})`;
        return node.filter ? sql`(${over} FILTER (WHERE ${parts.at(-1)!}))` : over;
      };
      return { name, args: [...args, ...each([node.filter], true)], write, isAggregate };
    }
    case 'COMPARISON':
    case 'CONJUNCTION': {
      const infix = infixes[node.type];
      if (!infix) throw refusal();
      const args = each(node.children ?? [node.left, node.right]);
      return { name: node.class.toLowerCase(), args, write: (parts) => sql`(${join(parts, infix)})` };
    }
    case 'BETWEEN': {
      const write = ([value, low, high]: Sql[]) => sql`(${value!} BETWEEN ${low!} AND ${high!})`;
      return { name: 'between', args: each([node.input, node.lower, node.upper]), write };
    }
    case 'OPERATOR': {
      if (node.type === 'OPERATOR_TRY') return attempted(each(node.children!)[0]!);
      const operator = operators[node.type];
      if (!operator) throw refusal();
      return { ...operator, args: each(node.children!) };
    }
    case 'CASE': {
      const branches = node.case_checks!.flatMap(({ when_expr, then_expr }) => [when_expr, then_expr]);
      const word = (place: number) => (place === branches.length ? sql`ELSE` : place % 2 ? sql`THEN` : sql`WHEN`);
      const write = (parts: Sql[]) => sql`(CASE ${join(parts.flatMap((part, place) => [word(place), part]))} END)`;
      return { name: 'case', args: each([...branches, node.else_expr]), write };
    }
    case 'CAST': {
      const type = node.type_expr!.type_name!.toUpperCase();
      const sizes = (node.type_expr!.children ?? []).map(({ literal }) => Number(literal?.text));
      if (!castTypes.test(type) || !sizes.every(Number.isSafeInteger))
        throw refusal('A value can be cast only to text, a number, a date or time, or a boolean.');
      const target = sizes.length > 0 ? sql`${confirmed(type)}(${sizes})` : confirmed(type);
      const write = (args: Sql[]) => sql`${node.try_cast ? sql`TRY_CAST` : sql`CAST`}(${args} AS ${target})`;
      return { name: node.try_cast ? 'try_cast' : 'cast', args: each([node.child]), write, type };
    }
    default:
      throw refusal();
  }
}
