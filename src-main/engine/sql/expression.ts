import { AssayError } from '@shared/errors';
import { expressionFunctions } from '@shared/expression-functions';
import type { ExpressionProblem } from '@shared/rule';
import type { Session } from './session';
import { confirmed, join, sql, type Sql } from './sql';

export class ExpressionError extends AssayError {
  constructor(readonly problem: ExpressionProblem) {
    super('invalid_input', problem.message);
  }
}

/** A part of an expression's text. */
export interface Span {
  name: string;
  from: number;
  to: number;
}

/** A user's text that DuckDB's parser has confirmed to be one scalar expression, with no subquery or unlisted function. */
export interface Expression {
  text: string;
  /** The names that it uses, in order. `count(*)` uses the name `*`. */
  references: (Span & { inAggregate: boolean })[];
  calls: Span[];
  aggregates: boolean;
}

/** A node of DuckDB's syntax tree. Its place is in bytes. */
interface Node {
  class?: string;
  query_location?: number;
  query_location_length?: number;
  column_names?: string[];
  function_name?: string;
  qualified_name?: { path: string[] };
  alias?: string;
}

interface Parsed {
  error_message?: string;
  position?: string;
  statements?: { node: { type: string; select_list?: Node[]; from_table?: { type: string } } }[];
}

const aggregateNames = new Set(expressionFunctions.flatMap(({ name, aggregates }) => (aggregates ? [name] : [])));
/** What the parser makes of operators, of `count(*)` and of `INTERVAL 3 DAY`. */
const implied =
  /^([-+*/%^]|\*\*|\/\/|\|\||!?~~\*?|(not_)?i?like_escape|count_star|to_(year|month|week|hour|minute|second)s)$/;
const isAllowed = (name: string) => implied.test(name) || expressionFunctions.some((listed) => listed.name === name);
const clockWords = new Set(['current_date', 'current_timestamp']);
const plainClasses = new Set(['CONSTANT', 'TYPE', 'CAST', 'CASE', 'BETWEEN', 'COMPARISON', 'CONJUNCTION', 'OPERATOR']);
const refusals: Record<string, string> = {
  SUBQUERY: 'An expression cannot hold a query. To look at another dataset, use a cross-table rule.',
  WINDOW: 'An expression cannot use OVER. To compare rows with each other, use an aggregation rule.',
};

const opening = 'SELECT (';

/** The index in the text of a byte of the query that holds it. */
const indexAt = (text: string, byte: number) =>
  Buffer.from(text).toString('utf8', 0, Math.max(0, byte - opening.length)).length;

/** What a bare expression leaves empty. */
const clauses = /^(where_clause|having|qualify|sample|group_expressions|modifiers)$/;

export async function parseExpression(session: Session, text: string): Promise<Expression> {
  const whole = { from: 0, to: text.length };
  const refuse = (message: string, { from, to } = whole) => new ExpressionError({ message, from, to });
  if (text.trim() === '') throw refuse('The expression is empty.');
  if (text.includes('\0')) throw refuse('An expression cannot hold a NUL character.');

  // Alone, the text must close every bracket that it opens; in brackets, it can have no clause and no second statement.
  const serialized = (query: string) =>
    sql`json_serialize_sql(${query}, skip_null := true, skip_empty := true)::VARCHAR`;
  const [trees] = await session.tuples<[string, string]>(
    sql`SELECT ${serialized(`SELECT  ${text}\n`)}, ${serialized(`${opening}${text}\n)`)}`,
  );
  const [alone, bracketed] = trees!.map((tree) => JSON.parse(tree) as Parsed) as [Parsed, Parsed];
  const faulty = [bracketed, alone].find(({ position }) => position !== undefined);
  if (faulty) throw syntaxError(text, faulty);
  const [statement, second] = bracketed.statements ?? [];
  const [root, ...others] = statement?.node.select_list ?? [];
  const hasClause = Object.keys(statement?.node ?? {}).some((key) => clauses.test(key));
  if (!root || second || others.length > 0 || hasClause || statement?.node.from_table?.type !== 'EMPTY')
    throw refuse('This must be one expression, with no second statement.');

  const spanOf = ({ query_location: at = Infinity, query_location_length: length = 0 }: Node) =>
    indexAt(text, at) < text.length && length > 0 ? { from: indexAt(text, at), to: indexAt(text, at + length) } : whole;
  const expression: Expression = { text, references: [], calls: [], aggregates: false };
  const visit = (node: Node, inAggregate: boolean): void => {
    let within = inAggregate;
    if (node.class === 'COLUMN_REF') {
      const name = node.column_names!.join('.');
      if (node.column_names!.length > 1)
        throw refuse(`Put a name with a point in it in double quotes: "${name}".`, spanOf(node));
      if (!clockWords.has(name.toLowerCase())) expression.references.push({ name, ...spanOf(node), inAggregate });
    } else if (node.class === 'FUNCTION') {
      const name = (node.qualified_name?.path ?? [node.function_name])
        .join('.')
        .replace(/^main\./, '')
        .toLowerCase();
      if (!isAllowed(name)) throw refuse(`There is no function named ${name} in an expression.`, spanOf(node));
      expression.calls.push({ name, ...spanOf(node) });
      if (name === 'count_star') expression.references.push({ name: '*', ...spanOf(node), inAggregate: true });
      within ||= name === 'count_star' || aggregateNames.has(name);
      expression.aggregates ||= within;
    } else if (node.class !== undefined && !plainClasses.has(node.class)) {
      throw refuse(refusals[node.class] ?? 'This kind of SQL cannot be used in an expression.', spanOf(node));
    }
    for (const child of Object.values(node)) if (child && typeof child === 'object') visit(child as Node, within);
  };
  visit(root, false);
  // The parser copies the subject of `CASE x WHEN` for each branch.
  const places = new Map(expression.references.map((reference) => [reference.from, reference]));
  return { ...expression, references: [...places.values()].sort((a, b) => a.from - b.from) };
}

function syntaxError(text: string, { error_message: message = '', position }: Parsed): ExpressionError {
  const from = indexAt(text, Number(position));
  const word = /^([\p{L}\p{N}_]+|\S)/u.exec(text.slice(from))?.[0];
  const problem = (message: string, start: number, to: number) => new ExpressionError({ message, from: start, to });
  if (/unterminated/i.test(message))
    return problem('A quotation mark is opened and never closed.', Math.min(from, text.length - 1), text.length);
  if (!/syntax error/.test(message)) return problem(message, 0, text.length);
  if (word === undefined)
    return problem('The expression is not finished.', Math.max(0, text.trimEnd().length - 1), text.length);
  return problem(`${word} was not expected here.`, from, from + word.length);
}

/** The expression as SQL, with each name replaced by what `valueOf` gives for it. */
export function bindExpression({ text, references }: Expression, valueOf: (name: string) => Sql): Sql {
  let done = 0;
  const parts = references.flatMap(({ name, from, to }) => {
    const before = confirmed(text.slice(done, from));
    done = to;
    if (name !== '*') return [before, sql`(${valueOf(name)})`];
    const filter = /^[^)]*\)(.*)$/s.exec(text.slice(from, to))?.[1] ?? '';
    if (filter.trim() !== '') done = to - filter.length;
    return [before, sql`count(${valueOf(name)})`];
  });
  return sql`(${join([...parts, confirmed(text.slice(done))], sql``)}\n)`;
}
