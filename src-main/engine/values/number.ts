import type { Reading } from '@shared/columns/profile';
import { escapeRegex, matches, sql, type Sql } from '../sql/sql';
import { space } from './missing';

export type DecimalMark = '.' | ',';

/** A double tells apart any two numbers of up to this many significant digits. */
export const digitsOfDouble = 15;

/** A code in letters needs a space beside it, or `CAD120` would be an amount. */
const currencyCodes = 'USD|EUR|GBP|CHF|JPY|CAD|AUD|NZD|SEK|NOK|DKK|PLN|CZK|INR|CNY|BRL|MXN|ZAR|kr|zł|Kč';
const currencyPattern = new RegExp(
  `[A-Z]{0,2}\\p{Sc}|(?<!\\p{L})(?:${currencyCodes})(?=\\s)|(?<=\\s)(?:${currencyCodes})(?!\\p{L})`,
  'u',
);
export const currencyIn = (text: string): string | undefined => currencyPattern.exec(text)?.[0];

function magnitudePattern(mark: DecimalMark): string {
  const point = escapeRegex(mark);
  const separators = [mark === '.' ? ',' : '\\.', '[ \u00a0\u202f\u2009]', "['’]"];
  const grouped = separators.map((separator) => `[1-9]\\d{0,2}(?:${separator}\\d{3})+`);
  const lakhs = mark === '.' ? ['[1-9]\\d?(?:,\\d\\d)+,\\d{3}'] : [];
  return `(?:(?:${[...grouped, ...lakhs, '\\d+'].join('|')})(?:${point}\\d*)?|${point}\\d+)(?:[eE][-+]?\\d{1,3})?`;
}

/** A number as programs, spreadsheets and accountants write it. The pattern serves both JavaScript and DuckDB. */
export function numberPattern(mark: DecimalMark, currency?: string): string {
  const magnitude = magnitudePattern(mark);
  const signed = (amount: string) => `[-+−]?${amount}|\\(${space}?${amount}${space}?\\)|${amount}-`;
  const forms = [signed(`${magnitude}(?:${space}?%)?`)];
  if (currency) {
    const sign = escapeRegex(currency);
    forms.push(signed(`(?:${sign}${space}*${magnitude}|${magnitude}${space}?${sign})`));
    forms.push(`${sign}${space}*(?:${signed(magnitude)})`, `(?:${signed(magnitude)})${space}?${sign}`);
    // A spreadsheet's accounting format writes zero as a dash beside the currency sign.
    forms.push(`${sign}${space}*-|-${space}+${sign}`);
  }
  return `${space}*(?:${forms.join('|')})${space}*`;
}

/** Rewrites text that fits `numberPattern` in the form that a cast reads. */
function standardForm(text: Sql, mark: DecimalMark): Sql {
  const magnitude = sql`regexp_extract(${text}, '[0-9.,](?:.*[0-9])?')`;
  const digits = sql`replace(regexp_replace(${magnitude}, ${`[^0-9eE+${mark}-]`}, '', 'g'), ',', '.')`;
  const amount = sql`coalesce(nullif(${digits}, ''), '0')`;
  const sign = sql`CASE WHEN regexp_matches(${text}, '^[^0-9]*[-−(]|-[^0-9]*$') THEN '-' ELSE '' END`;
  // Shifting the exponent rounds once; dividing by 100 would round twice.
  return sql`(${sign} || ${amount} || CASE WHEN contains(${text}, '%') THEN 'e-2' ELSE '' END)`;
}

/** What a column's cells must be, in full, to be in the standard form already. */
const standardPattern = ({ decimalMark = '.', storedNumbers }: Reading): string =>
  storedNumbers ? '-?\\d+(?:\\.\\d+)?(?:[eE][-+]?\\d{1,3})?' : decimalMark === '.' ? '-?\\d+(?:\\.\\d+)?' : '-?\\d+';

/** The text in the standard form, or NULL where it is not a finite number. The digits are copied, so none is lost. */
export function asNumeral(text: Sql, reading: Reading): Sql {
  const { decimalMark = '.', currency } = reading;
  return sql`CASE WHEN ${matches(text, standardPattern(reading))} THEN ${text}
    WHEN ${matches(text, numberPattern(decimalMark, currency))} THEN ${standardForm(text, decimalMark)} END`;
}

/** A DOUBLE, or NULL where the text does not fit. */
export function asNumber(text: Sql, reading: Reading): Sql {
  // Adding zero turns -0 into 0.
  if (reading.plain) return sql`(TRY_CAST(${text} AS DOUBLE) + 0)`;
  const infinity = sql`CASE WHEN ${matches(text, `(?i)${space}*[-+]?(?:inf|infinity|∞)${space}*`)}
    THEN CASE WHEN contains(${text}, '-') THEN '-inf' ELSE 'inf' END END`;
  return sql`(TRY_CAST(coalesce(${asNumeral(text, reading)}, ${infinity}) AS DOUBLE) + 0)`;
}

/** An exact integer of up to 38 digits, or NULL where the text does not fit. `3.0` fits, and `3.5` does not. */
export function asInteger(text: Sql, reading: Reading): Sql {
  if (reading.plain) return sql`TRY_CAST(${text} AS BIGINT)`;
  return sql`TRY_CAST(CASE WHEN ${matches(text, '-?\\d+')} THEN ${text}
    ELSE nullif(regexp_extract(${asNumeral(text, reading)}, '^(-?[0-9]+)(?:[.]0*)?$', 1), '') END AS HUGEINT)`;
}

/** The significant digits of a number that has more of them than a double holds, and otherwise ''. */
export function longDigitsOf(text: Sql): Sql {
  const digits = sql`trim(regexp_replace(${text}, '[eE][-+]?[0-9]+|[^0-9]', '', 'g'), '0')`;
  return sql`CASE WHEN length(${digits}) > ${digitsOfDouble} THEN ${digits} ELSE '' END`;
}
