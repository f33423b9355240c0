import { isAssumed } from '@shared/columns/profile';
import { matches, sql } from '../../sql/sql';
import { asNumber, asNumeral, type DecimalMark } from '../../values/number';
import { isNumeric } from '../../values/value';
import { builtIn } from '../built-in';
import { withoutCurrency } from '../column';
import { invalid } from '../logic';
import { optional, parameter } from '../parameters';
import { standardise, valueCleanser } from './standardise';

export const cleanseNumber = builtIn({
  ...valueCleanser(
    'number',
    'Number',
    'Writes a number with a point, a minus sign and no separators or currency sign. A percentage becomes a fraction.',
  ),
  parameters: { decimal_mark: optional(parameter.choice('Decimal mark, if the column does not show it', ['.', ','])) },
  compile([column], { decimal_mark }, plan) {
    const { reading } = column.variable;
    const guessed = isAssumed(column.variable, 'decimalMark');
    const text = isNumeric(column.type) ? column.text : withoutCurrency(column.text);
    const under = (decimalMark: DecimalMark) => {
      const marked = { ...reading, plain: false, decimalMark };
      const number = asNumber(text, marked);
      return plan.read(
        `number${column.index}${decimalMark}`,
        sql`CASE WHEN ${matches(column.text, '-?\\d+')} THEN ${column.text}
          WHEN NOT coalesce(isfinite(${number}), false) THEN NULL WHEN contains(${text}, '%') THEN ${number}::VARCHAR
          ELSE regexp_replace(${asNumeral(text, marked)}, '^(-?)\\.', '\\10.') END`,
      );
    };
    // The parameter answers only what the column leaves open.
    const shown = isNumeric(column.type) && !guessed;
    const mark = shown ? (reading.decimalMark ?? decimal_mark ?? '.') : decimal_mark;
    const [point, comma] = [under(mark ?? '.'), under(mark ?? ',')];
    // What is already in the standard form is taken at its word, unless the column itself raised the doubt.
    const eitherWay = sql`${point} <> ${comma} AND (${guessed} OR ${point} <> ${column.text})`;
    // While the mark is open, 2.5 written for 2,5 would make the next run read 2,125 as thousands.
    const commasOpen =
      guessed && (column.variable.patterns ?? []).some(({ pattern }) => /^[^.]*,999\D*$/.test(pattern));
    const doubt = sql`(${eitherWay}) OR (${commasOpen} AND ${point} IS NULL AND ${comma} IS NOT NULL)`;
    const standard = plan.compute(sql`CASE WHEN ${doubt} THEN NULL ELSE coalesce(${point}, ${comma}) END`);
    const faults = [
      invalid(doubt, 'AMBIGUOUS_NUMBER', 'Its comma or point could be a decimal mark or a thousands separator.'),
      invalid(sql`true`, 'NOT_A_NUMBER', 'It cannot be read as a number.'),
    ];
    return standardise(
      column,
      'out_number',
      column.as('DECIMAL').missing,
      standard,
      faults,
      mark && { decimalMark: '.' },
    );
  },
});
