import { LRUCache } from 'lru-cache';
import { expecting } from '@shared/log';
import type { DataType } from '@shared/rules/rule';
import { shorten } from '@shared/wording';
import { indexOfName } from '@shared/columns/names';
import { checkSize, ExpressionError, parseExpression, type Expression } from '../sql/expression';
import { pastBound, withBounds } from '../sql/expression-bounds';
import { withExactQuotients } from '../sql/expression-quotients';
import { withTimesInUtc } from '../sql/expression-times';
import { plannedSize, writeTree, type Tree } from '../sql/expression-tree';
import type { Session } from '../sql/session';
import { identifier, sql, type Sql } from '../sql/sql';

export interface Declaration {
  name: string;
  /** Null for a column with no values, which fits wherever any type does. */
  dataType: DataType | null;
  /** It differs between the rows of a group, so beside an aggregate it must be inside one. */
  variesInGroup?: boolean;
}

/** An expression whose names and types have been checked. */
export interface Formula {
  expression: Expression;
  /** The declared names that it uses. */
  uses: string[];
  /** Its SQL type, when DECIMALs are doubles. */
  type: string;
  /** Its type when they are exact; null if that would make no difference, or is not possible. */
  exactType: string | null;
  bind(valueOf: (name: string) => Sql): Sql;
}

/** Six places hold money and most measures, and leave room to multiply four numbers. */
export const exactType = sql`DECIMAL(38, 6)`;
export const sqlTypes: Record<DataType, Sql> = {
  STRING: sql`VARCHAR`,
  INTEGER: sql`BIGINT`,
  DECIMAL: sql`DOUBLE`,
  BOOLEAN: sql`BOOLEAN`,
  DATE: sql`DATE`,
  DATETIME: sql`TIMESTAMP`,
};

const numericType = /INT|DOUBLE|FLOAT|DECIMAL/;

function inWords(type: string): string {
  if (/^(VARCHAR|STRING)/.test(type)) return 'text';
  if (/^INTERVAL/.test(type)) return 'a length of time';
  if (numericType.test(type)) return 'a number';
  if (/^TIME/.test(type)) return 'a time';
  return { DATE: 'a date', BOOL: 'true or false', BOOLEAN: 'true or false' }[type] ?? 'a missing value';
}

/** DuckDB's message, without its kind, its hints, and the SQL that Assay wrote. */
export const causeOf = (error: unknown): string =>
  (error instanceof Error ? error.message : String(error))
    .split(/\n| when casting from source column| in expression [("]/)[0]!
    .replace(/^[\w ]+ Error: /, '')
    .replace(new RegExp(`^Could not convert string '${pastBound}(.*)' to BOOL.*`), '$1')
    .replace(
      /^Could not convert string (.*) to (\S+).*/,
      (_, text: string, type: string) => `${shorten(text, 100)} cannot be read as ${inWords(type)}`,
    )
    .replace(/[. ]*$/, '.');

function typeError({ text, calls }: Expression, error: unknown): ExpressionError {
  const cause = causeOf(error);
  const [, name, list = ''] = /No function matches.*? '"?(.+?)"?\((.*)\)'/.exec(cause) ?? [];
  const [, left, right] = /Cannot (?:compare|mix) values of type (\S+).*? and (?:type )?(\S+)/.exec(cause) ?? [];
  const types = list.split(/, (?![\d ]+\))/).map(inWords);
  const hint =
    /^[-+]$/.test(name ?? '') && /DATE|TIME/.test(list) ? ' To move a date, use to_days(3) or INTERVAL 3 DAY.' : '';
  let message = cause;
  if (name)
    message = `${name.replace(/~~\*?/, 'LIKE')} cannot be used with ${list ? types.join(' and ') : 'nothing'}.${hint}`;
  else if (left && right) message = `This mixes ${inWords(left)} with ${inWords(right)}.`;
  const { from, to } = calls.find((call) => call.name === name) ?? { from: 0, to: text.length };
  return new ExpressionError({ message, from, to });
}

function resolveNames({ references, aggregates }: Expression, declared: Declaration[]): Map<string, Declaration> {
  const names = declared.map(({ name }) => name);
  const found = new Map<string, Declaration>();
  for (const { name, from, to, inAggregate } of references) {
    const declaration = declared[indexOfName(names, name)];
    const refuse = (message: string) => new ExpressionError({ message, from, to });
    if (!declaration) throw refuse(`Nothing here is named ${name}. If it is text, put it in single quotes: '${name}'.`);
    if (aggregates && declaration.variesInGroup && !inAggregate)
      throw refuse(`${name} has a value for each row, so here it must be inside a function such as sum() or max().`);
    found.set(name, declaration);
  }
  return found;
}

interface Wanted {
  gives?: 'condition' | 'number';
  grouped?: boolean;
}

/** A sample row is tested at every keystroke, and a streamed one on every request, mostly against the same formulas. */
const recent = new LRUCache<string, Formula>({ max: 200 });

/** Compiles a user's expression, or throws an `ExpressionError` that says where it is wrong. */
export async function compileFormula(
  session: Session,
  text: string,
  declared: Declaration[],
  wanted: Wanted,
): Promise<Formula> {
  const key = JSON.stringify([text, declared, wanted]);
  const formula = recent.get(key) ?? (await compileAfresh(session, text, declared, wanted));
  recent.set(key, formula);
  return formula;
}

const refusedByDuckDb = /^[\w ]+ Error: /;
/** About how many parts a bound adds to a call. */
const partsPerBound = 4;
/** Past this, planning exact quotients takes seconds. */
const mostExactParts = 5000;

async function compileAfresh(
  session: Session,
  text: string,
  declared: Declaration[],
  { gives, grouped = false }: Wanted,
): Promise<Formula> {
  const expression = await parseExpression(session, text);
  const refuse = (message: string) => new ExpressionError({ message, from: 0, to: text.length });
  if (expression.aggregates && !grouped)
    throw refuse('Functions over several rows, such as sum(), need an aggregation or cross-table rule.');
  const resolved = resolveNames(expression, declared);
  const used = [...new Set(resolved.values())];
  const typeOf = (name: string) => resolved.get(name)?.dataType;
  const written = withTimesInUtc(expression.tree, (name) => typeOf(name) === 'DATE' || typeOf(name) === 'DATETIME');
  const bounded = withBounds(written, (name) => typeOf(name) === 'STRING');
  checkSize(text, plannedSize(bounded) / partsPerBound);

  const bindOf =
    (tree: Tree): Formula['bind'] =>
    (valueOf) =>
      writeTree(tree, (name) => (typeOf(name) === null ? sql`NULL` : valueOf(resolved.get(name)?.name ?? '*')));
  const typeWhen = async (tree: Tree, decimal: Sql) => {
    const stand = (place: number) => identifier(`a${place}`);
    const columns = used.map(
      ({ dataType }, place) =>
        sql`NULL::${dataType === 'DECIMAL' ? decimal : sqlTypes[dataType ?? 'STRING']} AS ${stand(place)}`,
    );
    const value = bindOf(tree)((name) => stand(used.findIndex((each) => each.name === name)));
    const groups = expression.aggregates ? sql`GROUP BY ${[-1, ...used.keys()].map(stand)}` : sql``;
    const query = sql`DESCRIBE SELECT ${value} FROM (SELECT ${[sql`1 AS ${stand(-1)}`, ...columns]}) ${groups}`;
    return (await session.one<{ column_type: string }>(query)).column_type;
  };
  // Comparing doubles is exact already. It is arithmetic that is not.
  const calculates = expression.calls.length > 0 && used.some(({ dataType }) => dataType === 'DECIMAL');
  const [type, exact] = await Promise.all([
    typeWhen(bounded, sqlTypes.DECIMAL).catch((error: unknown) => {
      session.signal?.throwIfAborted();
      throw typeError(expression, error);
    }),
    calculates ? typeWhen(bounded, exactType).catch(expecting(refusedByDuckDb)) : undefined,
  ]);
  // Decimals cannot hold every calculation, such as a division of times or a product of seven quotients.
  const keepsTypes = async (tree: Tree) => {
    if (plannedSize(tree) > mostExactParts) return false;
    const found = await Promise.allSettled([typeWhen(tree, sqlTypes.DECIMAL), exact && typeWhen(tree, exactType)]);
    session.signal?.throwIfAborted();
    return found.every((each, place) => each.status === 'fulfilled' && each.value === [type, exact][place]);
  };
  const divided = expression.calls.some(({ name }) => name === '/') && withExactQuotients(bounded);
  const bind = bindOf(divided && (await keepsTypes(divided)) ? divided : bounded);
  // Arithmetic on nothing but missing values has no type to object to.
  const wanted = type.includes('NULL') && used.length > 0 ? undefined : gives;
  if (wanted === 'condition' && type !== 'BOOLEAN')
    throw refuse(`A condition must be true or false, but this gives ${inWords(type)}.`);
  if (wanted === 'number' && inWords(type) !== 'a number')
    throw refuse(`This must give a number, but it gives ${inWords(type)}.`);
  return { expression, uses: used.map(({ name }) => name), type, exactType: exact ?? null, bind };
}
