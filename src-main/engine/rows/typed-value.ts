import { AssayError } from '@shared/errors';
import { dateOrders, type Reading, type Scalar, type Variable } from '@shared/columns/profile';
import type { Session } from '../sql/session';
import { sql } from '../sql/sql';
import { exactOf, exactScalar } from '../values/exact';
import { isNumeric } from '../values/value';

/** The readings to try in turn: the column's own, and then the standard form that Assay shows values in. */
function readingsOf({ reading }: Variable, text: string): Reading[] {
  const own = { ...reading, plain: false, dateSeparators: undefined, zoned: false };
  if (isNumeric(own.type))
    return [own.decimalMark, '.' as const].flatMap((decimalMark) =>
      (['integer', 'number'] as const).map((type) => ({
        ...own,
        decimalMark,
        type,
        storedNumbers: false,
        manyDigits: false,
      })),
    );
  return [
    { ...own, ...(text.includes(':') ? { type: 'datetime', manyDigits: true } : { type: 'date', manyDigits: false }) },
  ];
}

/** What the user typed, read as a cell of a column of numbers or dates would be. */
export async function readTypedValue(session: Session, variable: Variable, text: string): Promise<Scalar> {
  const values = readingsOf(variable, text).map((reading) => exactScalar(exactOf(sql`text`, reading), reading));
  const [found] = await session.tuples<(Scalar | null)[]>(sql`SELECT ${values} FROM (SELECT ${text}::VARCHAR AS text)`);
  const value = found!.find((each): each is Scalar => each !== null && each !== Infinity && each !== -Infinity);
  if (value !== undefined) return value;
  const { type, decimalMark = '.', dateOrder } = variable.reading;
  const advice = isNumeric(type)
    ? `a number. Write it like -1234${decimalMark}5.`
    : `a date. Write it like 2024-03-31${dateOrder ? `, or ${dateOrders[dateOrder].toLowerCase()} as the column does` : ''}.`;
  throw new AssayError('invalid_input', `"${text}" is not ${advice}`);
}
