import { AssayError } from '@shared/errors';
import type { Reading } from '@shared/profile';
import type { Misfit, RuleDefinition } from '@shared/rule';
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

export async function parameterOperands(
  session: Session,
  rule: RuleDefinition,
  given: Record<string, unknown>,
): Promise<Operands> {
  const { operands, misfits } = await readParameters(session, rule, given);
  if (misfits[0]) throw new AssayError('invalid_input', `The parameter ${misfits[0].name}: ${misfits[0].message}`);
  return operands;
}
