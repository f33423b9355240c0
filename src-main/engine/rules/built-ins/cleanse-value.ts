import type { ColumnSettings } from '@shared/profile';
import { matches, sql, type Sql } from '../../sql/sql';
import { asTimestamp } from '../../values/date';
import { asNumber, standardForm, type DecimalMark } from '../../values/number';
import { isNumeric, isTemporal } from '../../values/value';
import { builtIn } from '../built-in';
import { asUnambiguousTime, withoutCurrency, type Column } from '../column';
import { firstOf, invalid, missing, type Finding, type RowLogic } from '../logic';
import { optional, parameter } from '../parameters';

/** `standard` is the cell in its standard form, or NULL where one of the `faults` holds. */
function standardise(
  column: Column,
  name: string,
  isMissing: Sql,
  standard: Sql,
  faults: Finding[],
  settles?: ColumnSettings,
): RowLogic {
  const changed = sql`${standard} <> ${column.text}`;
  return {
    ...firstOf([
      { when: changed, tag: 'REFORMATTED', category: 'CLEANSED', reason: 'It was written in the standard form.' },
      { ...missing, when: sql`${standard} IS NULL AND ${isMissing}` },
      ...faults.map((fault) => ({ ...fault, when: sql`${standard} IS NULL AND ${fault.when}` })),
    ]),
    outputs: [{ name, replaces: column.index, text: sql`CASE WHEN ${changed} THEN ${standard} END`, settles }],
  };
}

const cleanser = (field: string, title: string, description: string) =>
  ({
    name: `cleanse_${field}`,
    title,
    description,
    group: 'cleanser',
    inputs: { [`in_${field}`]: 'STRING' },
    outputs: [`out_${field}`] as string[],
    sentence: (subject: string) => `Cleanse ${subject} as ${field === 'boolean' ? 'true or false' : `a ${field}`}`,
  }) as const;

export const cleanseDate = builtIn({
  ...cleanser(
    'date',
    'Date',
    'Writes a date or time as ISO 8601. One whose day and month could be either way round is left alone.',
  ),
  parameters: {
    order: optional(parameter.choice('Order of day and month, if the column does not show it', ['dmy', 'mdy'])),
  },
  compile([column], { order }, scope) {
    const {
      text,
      variable: { reading, question },
    } = column;
    const inOrder = (dateOrder: 'dmy' | 'mdy') => asTimestamp(text, { ...reading, plain: false, dateOrder });
    const settled = isTemporal(column.type) && !question;
    const time = scope.read(
      `date${column.index}_${order}`,
      order ? inOrder(order) : settled ? asTimestamp(text, reading) : asUnambiguousTime(text, reading),
    );
    const zone = sql`CASE WHEN regexp_matches(${text}, '(?i):\\d\\d.*(z|utc|gmt|[-+]\\d\\d(:?\\d\\d)?)\\s*$') THEN 'Z' ELSE '' END`;
    const standard = scope.compute(
      sql`CASE WHEN contains(${text}, ':') THEN replace(${time}::VARCHAR, ' ', 'T') || ${zone} ELSE ${time}::DATE::VARCHAR END`,
    );
    return standardise(column, 'out_date', column.as('DATETIME').missing, standard, [
      ...(order || settled
        ? []
        : [
            invalid(
              sql`${inOrder('dmy')} IS NOT NULL`,
              'AMBIGUOUS_DATE',
              'Its day and month could be either way round.',
            ),
          ]),
      invalid(sql`true`, 'NOT_A_DATE', 'It cannot be read as a date.'),
    ]);
  },
});

export const cleanseNumber = builtIn({
  ...cleanser(
    'number',
    'Number',
    'Writes a number with a point, a minus sign and no separators or currency sign. A percentage becomes a fraction.',
  ),
  parameters: { decimal_mark: optional(parameter.choice('Decimal mark, if the column does not show it', ['.', ','])) },
  compile([column], { decimal_mark }, scope) {
    const { reading, question } = column.variable;
    const text = isNumeric(column.type) ? column.text : withoutCurrency(column.text);
    const under = (decimalMark: DecimalMark) => {
      const number = asNumber(text, { ...reading, plain: false, decimalMark });
      // The digits are copied, not computed, so that none is lost.
      return scope.read(
        `number${column.index}${decimalMark}`,
        sql`CASE WHEN ${matches(column.text, decimalMark === '.' ? '-?\\d+(?:\\.\\d+)?' : '-?\\d+')} THEN ${column.text}
          WHEN NOT coalesce(isfinite(${number}), false) THEN NULL WHEN contains(${text}, '%') THEN ${number}::VARCHAR
          ELSE regexp_replace(${standardForm(text, decimalMark)}, '^(-?)\\.', '\\10.') END`,
      );
    };
    const mark = decimal_mark ?? (isNumeric(column.type) && !question ? (reading.decimalMark ?? '.') : undefined);
    const [point, comma] = [under(mark ?? '.'), under(mark ?? ',')];
    // What is already in the standard form is taken at its word, unless the column itself raised the doubt.
    const doubt = sql`${point} <> ${comma} AND (${Boolean(question)} OR ${point} <> ${column.text})`;
    const standard = scope.compute(sql`CASE WHEN ${doubt} THEN NULL ELSE coalesce(${point}, ${comma}) END`);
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

export const cleanseBoolean = builtIn({
  ...cleanser('boolean', 'True or false', 'Writes yes, Y, T, 1 and the like as true, and their opposites as false.'),
  compile([column]) {
    const { value, missing } = column.as('BOOLEAN');
    return standardise(column, 'out_boolean', missing, sql`${value}::VARCHAR`, [
      invalid(sql`true`, 'NOT_A_BOOLEAN', 'It cannot be read as true or false.'),
    ]);
  },
});
