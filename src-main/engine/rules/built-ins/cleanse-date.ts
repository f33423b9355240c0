import { columnSettings, isAssumed, type Reading } from '@shared/columns/profile';
import { anyOf, sql } from '../../sql/sql';
import { asTimestamp, hasDoubtfulYear, isoTime, nanosecondsOf, yearsInDoubt } from '../../values/date';
import { isTemporal } from '../../values/value';
import { builtIn } from '../built-in';
import { invalid } from '../logic';
import { optional, parameter } from '../parameters';
import { standardise, valueCleanser } from './standardise';

const orders = columnSettings.shape.dateOrder.unwrap().options;

export const cleanseDate = builtIn({
  ...valueCleanser(
    'date',
    'Date',
    'Writes a date or time as ISO 8601. One whose order or century is in doubt is left alone.',
  ),
  parameters: {
    order: optional(parameter.choice('Order of day, month and year, if the column does not show it', orders)),
    last_year: optional(parameter.count('Latest year that two digits can mean, if the column does not show it')),
  },
  objection: ({ last_year }) =>
    !columnSettings.shape.lastYear.safeParse(last_year).success && 'last_year must be a year such as 2030.',
  compile([column], { order, last_year }, plan) {
    const { text, variable } = column;
    const thisYear = new Date(plan.context.now).getUTCFullYear();
    // Where no profile has chosen a century, as among words or in a lone record, the usual years are in doubt.
    const own = variable.reading.lastYear
      ? variable.reading
      : { ...variable.reading, doubtfulYears: yearsInDoubt(thisYear) };
    const guessed = isAssumed(variable, 'dateOrder');
    // The parameters answer only what the column leaves open.
    const reading: Reading = {
      ...own,
      ...(guessed || !own.dateOrder ? { dateOrder: order } : {}),
      ...(own.doubtfulYears && last_year ? { lastYear: last_year, doubtfulYears: undefined } : {}),
      plain: isTemporal(column.type) && own.plain,
    };
    const under = (change: Partial<Reading>) => asTimestamp(text, { ...reading, dateSeparators: undefined, ...change });

    // A date that does not follow the column's order may still be clear by itself, or by the parameter.
    const readings = [asTimestamp(text, reading), under({ dateOrder: undefined })];
    if (order && own.dateSeparators) readings.push(under({ dateOrder: order }));
    const mayLeadWithYear =
      !order && guessed && variable.question!.choices.some((each) => each.settings.dateOrder === 'ymd');
    const eitherEnd = mayLeadWithYear
      ? sql`${under({ dateOrder: 'ymd' })} <> ${under({ dateOrder: 'dmy' })}`
      : sql`false`;
    const time = plan.read(
      `date${column.index}_${order}_${last_year}`,
      sql`CASE WHEN ${eitherEnd} THEN NULL ELSE coalesce(${readings}) END`,
    );
    const doubtful = hasDoubtfulYear(text, reading);
    const zone = sql`CASE WHEN regexp_matches(${text}, '(?i):\\d\\d.*(z|utc|gmt|[-+]\\d\\d(:?\\d\\d)?)\\s*$') THEN 'Z' ELSE '' END`;
    const standard = plan.compute(sql`CASE WHEN ${doubtful} THEN NULL
      WHEN contains(${text}, ':') THEN ${isoTime(time, nanosecondsOf(text))} || ${zone} ELSE ${time}::DATE::VARCHAR END`);
    const couldBeDate = anyOf(orders.map((dateOrder) => sql`${under({ dateOrder })} IS NOT NULL`));
    return standardise(column, 'out_date', column.as('DATETIME').missing, standard, [
      invalid(
        sql`${time} IS NOT NULL`,
        'AMBIGUOUS_CENTURY',
        'Its two-digit year could lie in either of two centuries.',
      ),
      invalid(couldBeDate, 'AMBIGUOUS_DATE', 'Its day, month and year could be in more than one order.'),
      invalid(sql`true`, 'NOT_A_DATE', 'It cannot be read as a date.'),
    ]);
  },
});
