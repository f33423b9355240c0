import { AssayError } from '@shared/errors';
import type { ExpressionProblem } from '@shared/rules/rule';
import { treeOf, type Syntax } from './expression-syntax';
import { nodesOf, plannedSize, type Tree } from './expression-tree';
import type { Session } from './session';
import { sql } from './sql';

export class ExpressionError extends AssayError {
  constructor(readonly problem: ExpressionProblem) {
    super('invalid_input', problem.message);
  }
}

/** A part of an expression's text. */
interface Span {
  name: string;
  from: number;
  to: number;
}

/** A user's text that DuckDB's parser has confirmed to be one scalar expression, with no subquery or unlisted function. */
export interface Expression {
  text: string;
  /** In it, `count(*)` counts the name `*`. */
  tree: Tree;
  /** The names that it uses, in order. */
  references: (Span & { inAggregate: boolean })[];
  calls: Span[];
  aggregates: boolean;
}

interface Parsed {
  error_message?: string;
  position?: string;
  statements?: { node: { type: string; select_list?: Syntax[]; from_table?: { type: string } } }[];
}

const opening = 'SELECT (';

/** The index in the text of a byte of the query that holds it. */
const indexAt = (text: string, byte: number) =>
  Buffer.from(text).toString('utf8', 0, Math.max(0, byte - opening.length)).length;

/** What a bare expression leaves empty. */
const clauses = /^(where_clause|having|qualify|sample|group_expressions|modifiers)$/;

/** An expression of the greatest length has fewer parts than this, unless its nesting multiplies them. */
const mostParts = 30_000;

export function checkSize(text: string, parts: number): void {
  const message = 'The expression is nested too deeply. Split it into several conditions.';
  if (parts > mostParts) throw new ExpressionError({ message, from: 0, to: text.length });
}

/** About how many words and marks the parser will make of a text, given that it copies the `x` of `CASE x WHEN`. */
function parsedSize(text: string): number {
  const open: { start: number; subject?: number }[] = [];
  let size = 0;
  for (const [token] of text.toLowerCase().matchAll(/'[^']*'|"[^"]*"|--.*|\/\*[^]*?\*\/|[\p{L}\p{N}_]+|\S/gu)) {
    const innermost = open.at(-1);
    if (token === 'case') open.push({ start: size + 1 });
    else if (token === 'end') open.pop();
    else if (token === 'when' && innermost) size += innermost.subject ??= size - innermost.start;
    size++;
  }
  return size;
}

export async function parseExpression(session: Session, text: string): Promise<Expression> {
  const whole = { from: 0, to: text.length };
  const refuse = (message: string, { from, to } = whole) => new ExpressionError({ message, from, to });
  if (text.trim() === '') throw refuse('The expression is empty.');
  if (text.includes('\0')) throw refuse('An expression cannot hold a NUL character.');
  checkSize(text, parsedSize(text));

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

  const spanOf = ({ query_location: at = Infinity, query_location_length: length = 0 }: Syntax) =>
    indexAt(text, at) < text.length && length > 0 ? { from: indexAt(text, at), to: indexAt(text, at + length) } : whole;
  // The parser copies the subject of `CASE x WHEN` for each branch.
  const references = new Map<number | undefined, Expression['references'][number]>();
  const calls: Span[] = [];
  const tree = treeOf(root, {
    reference: (name, at, inAggregate) => references.set(at.query_location, { name, ...spanOf(at), inAggregate }),
    call: (name, at) => calls.push({ name, ...spanOf(at) }),
    refuse: (message, at) => refuse(message, spanOf(at)),
  });
  checkSize(text, plannedSize(tree));
  const aggregates = nodesOf(tree).some(({ isAggregate }) => isAggregate);
  return { text, tree, references: [...references.values()].sort((a, b) => a.from - b.from), calls, aggregates };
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
