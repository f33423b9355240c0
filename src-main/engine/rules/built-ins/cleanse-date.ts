import { sql } from '../../sql/sql';
import { asTimestamp } from '../../values/date';
import { isTemporal } from '../../values/value';
import { builtIn } from '../built-in';
import { asUnambiguousTime } from '../column';
import { invalid } from '../logic';
import { optional, parameter } from '../parameters';
import { standardise, valueCleanser } from './standardise';

export const cleanseDate = builtIn({
  ...valueCleanser(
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
