import { AssayError } from '@shared/errors';
import { tokensOf, type Token } from '@shared/rules/expression-text';
import type { Reading } from '@shared/columns/profile';
import type { Misfit, RuleDefinition } from '@shared/rules/rule';
import type { Session } from '../sql/session';
import { sql } from '../sql/sql';
import { readAs } from './column';
import { sqlTypes } from './formula';
import { typeNames } from './logic';
import { decimalOf, type Operands } from './operands';
import { optional, parameter, valuesOf } from './parameters';

const asTyped: Reading = { type: 'string', plain: true, markers: [] };

/** Reads a rule's parameters as their types. One that is not given, and has no default, is missing. */
export async function readParameters(
  session: Session,
  { parameters }: RuleDefinition,
  given: Record<string, unknown>,
): Promise<{ operands: Operands; misfits: Misfit[] }> {
  const stated = valuesOf(
    Object.fromEntries(parameters.map(({ name }) => [name, optional(parameter.text(name))])),
    given,
  );
  const texts = parameters.map(({ name, default: fallback }) => stated[name] || fallback || null);
  const reads = parameters.map(
    ({ dataType }, place) => sql`${readAs(sql`${texts[place]!}::VARCHAR`, asTyped, dataType)}::VARCHAR`,
  );
  const [values = []] = reads.length > 0 ? await session.tuples<(string | null)[]>(sql`SELECT ${reads}`) : [];
  return {
    operands: new Map(
      parameters.map(({ name, dataType }, place) => {
        const value = sql`${values[place]!}::${sqlTypes[dataType]}`;
        return [name, { value, decimal: dataType === 'DECIMAL' ? decimalOf(value) : undefined }];
      }),
    ),
    misfits: parameters.flatMap(({ name, dataType }, place) => {
      if (texts[place] === null || values[place] !== null) return [];
      return [
        {
          part: 'parameterValues' as const,
          row: null,
          name,
          message: `"${texts[place]}" is not ${typeNames[dataType]}.`,
        },
      ];
    }),
  };
}

const dealsWithMissing = ({ kind, value }: Token) =>
  kind !== 'text' && /^(null|coalesce|ifnull|distinct)$/i.test(value);

/** A comparison with a missing value never holds, so a check that forgot a parameter would pass every row. */
export function refuseUnsetParameters(
  { parameters, conditions }: RuleDefinition,
  given: Record<string, unknown>,
): void {
  const expressions = conditions.map(({ when }) => tokensOf(when));
  for (const { name, default: fallback } of parameters) {
    if (fallback || (given[name] ?? '') !== '') continue;
    const users = expressions.filter((tokens) =>
      tokens.some(({ kind, value }) => kind === 'name' && value.toLowerCase() === name.toLowerCase()),
    );
    if (users.length > 0 && !users.flat().some(dealsWithMissing))
      throw new AssayError('invalid_input', `The parameter ${name} is needed.`);
  }
}

export async function parameterOperands(
  session: Session,
  rule: RuleDefinition,
  given: Record<string, unknown>,
): Promise<Operands> {
  const { operands, misfits } = await readParameters(session, rule, given);
  if (misfits[0]) throw new AssayError('invalid_input', `The parameter ${misfits[0].name}: ${misfits[0].message}`);
  return operands;
}
