import { identifier, join, sql, type Sql } from './sql';

/** A user's expression, or a part of one, in a form that can be rewritten before it becomes SQL. */
export interface Tree {
  /** A function or operator, such as `lpad`, `/`, `comparison` or `cast`. Empty for SQL that Assay added. */
  name: string;
  args: Tree[];
  /** Its SQL, given that of its arguments. */
  write(args: Sql[]): Sql;
  /** Of a literal. `text` is as it was written, without quotes. */
  literal?: { kind: 'text' | 'number' | 'other'; text: string };
  /** Of a name that the caller declares. */
  reference?: string;
  /** Of a cast, in capitals. */
  type?: string;
  isAggregate?: boolean;
}

export const leaf = (text: Sql, facts: Partial<Tree> = {}): Tree => ({
  name: '',
  args: [],
  write: () => text,
  ...facts,
});

/** Composes SQL around trees, as the `sql` tag does around SQL. */
export const tree = (pieces: TemplateStringsArray, ...parts: (Tree | string | number)[]): Tree => ({
  name: '',
  args: parts.map((part) => (typeof part === 'object' ? part : leaf(sql`${part}`))),
  write: (args) => sql`(${sql(pieces, ...args)})`,
});

/** Trees with an operator between them, or `none` if there are none. */
export const joined = (args: Tree[], operator: Sql, none: Sql): Tree =>
  args.length === 0 ? leaf(none) : { name: '', args, write: (parts) => sql`(${join(parts, operator)})` };

export const call = (name: string, args: Tree[]): Tree => ({
  name,
  args,
  write: (parts) => sql`${identifier(name)}(${parts})`,
});

/**
 * A value to put in a `TRY`. DuckDB works out a repeated part once, before the `TRY` that should catch its error, as for
 * the `x` of `x BETWEEN 1 AND 9`. It leaves the body of a lambda where it is.
 */
export const catchable = (value: Sql): Sql => sql`list_transform([true], lambda unused: ${value})[1]`;

/** A missing value in place of an error. */
export const attempted = (value: Tree): Tree => ({
  name: 'try',
  args: [value],
  write: ([arg]) => sql`TRY(${catchable(arg!)})`,
});

export const mapArgs = (node: Tree, change: (arg: Tree, place: number) => Tree): Tree => ({
  ...node,
  args: node.args.map(change),
});

/** A node and all that are under it, each once however often it is used. */
export function nodesOf(root: Tree): Tree[] {
  const nodes = new Set([root]);
  for (const { args } of nodes) for (const arg of args) nodes.add(arg);
  return [...nodes];
}

/** How many times DuckDB's planner copies the first argument of some nodes, as measured. */
const copies: Record<string, number> = { nullif: 2, between: 4, in: 4 };

/** How many nodes DuckDB has to plan. It doubles with each level of some kinds of nesting. */
export function plannedSize(node: Tree, known = new Map<Tree, number>()): number {
  const sizeOf = (arg: Tree, place: number) => plannedSize(arg, known) * (place === 0 ? (copies[node.name] ?? 1) : 1);
  if (!known.has(node))
    known.set(
      node,
      node.args.reduce((sum, arg, place) => sum + sizeOf(arg, place), 1),
    );
  return known.get(node)!;
}

/** The SQL of a tree, with each name replaced by what `valueOf` gives for it. */
export function writeTree(node: Tree, valueOf: (name: string) => Sql): Sql {
  if (node.reference !== undefined) return sql`(${valueOf(node.reference)})`;
  return node.write(node.args.map((arg) => writeTree(arg, valueOf)));
}
