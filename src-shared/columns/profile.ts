import { z } from 'zod';
import type { ImportReport } from '../import/import';

const columnTypes = ['integer', 'number', 'boolean', 'date', 'datetime', 'string', 'empty'] as const;
export type ColumnType = (typeof columnTypes)[number];

/** The usual weights. A script may give any other. */
export const businessImpacts: Record<number, string | undefined> = { 10: 'High', 5: 'Medium', 1: 'Low' };

export const dateOrders = { dmy: 'Day first', mdy: 'Month first', ymd: 'Year first' } as const;
export type DateOrder = keyof typeof dateOrders;

/** What the user has said about a column. What is left out is detected, or takes its default. */
export const columnSettings = z
  .strictObject({
    type: z.enum(columnTypes).exclude(['empty']),
    decimalMark: z.enum(['.', ',']),
    dateOrder: z.enum(['dmy', 'mdy', 'ymd']),
    /** Two-digit years lie in the hundred years that end with this one. */
    lastYear: z.int().min(1099).max(9999),
    businessImpact: z.number().positive().max(1_000_000),
    allowNull: z.boolean(),
    shouldBeUnique: z.boolean(),
  })
  .partial();
export type ColumnSettings = z.infer<typeof columnSettings>;

/** The settings that change how a column is read. */
export const readingSettings = ['type', 'decimalMark', 'dateOrder', 'lastYear'] as const;
export type ReadingSetting = (typeof readingSettings)[number];

/** Those of a column's settings that say how it is read. */
export const readingIn = (settings: ColumnSettings): Pick<ColumnSettings, ReadingSetting> =>
  Object.fromEntries(readingSettings.flatMap((key) => (settings[key] === undefined ? [] : [[key, settings[key]]])));

/** A column's settings, with the reading that `other` has in place of its own. */
export const withReading = (
  { type, decimalMark, dateOrder, lastYear, ...scoring }: ColumnSettings,
  other: ColumnSettings,
): ColumnSettings => ({ ...scoring, ...readingIn(other) });

/** A typed value. Dates are ISO strings, and integers past 2^53 are decimal strings. */
export const scalar = z.union([z.string(), z.number(), z.boolean()]);
export type Scalar = z.infer<typeof scalar>;

/** How the text of a column becomes values. */
export interface Reading {
  type: ColumnType;
  decimalMark?: '.' | ',';
  /** The file stores some cells as numbers. They have a decimal point, whatever the mark of its text cells. */
  storedNumbers?: boolean;
  /** The column's currency sign or code. An amount in another currency is mismatched. */
  currency?: string;
  /** Without it, a date in numbers is read only if it makes sense in just one order. */
  dateOrder?: DateOrder;
  /** Set if the order holds only for dates with one of these separators. */
  dateSeparators?: string;
  /** Two-digit years lie in the hundred years that end with this one, or with 2068. */
  lastYear?: number;
  /** The two-digit years, from one to another, whose century is only assumed. */
  doubtfulYears?: [number, number];
  /** Some cells have more digits than a double or a time in microseconds holds, and those too tell values apart. */
  manyDigits?: boolean;
  /** Some times name their zone. All are given in UTC, and one without a zone is taken to be in it. */
  zoned?: boolean;
  /** The missing-value markers that occur in the column, such as `NA`. */
  markers: string[];
  /** Every cell is absent or already in the type's standard form, so a bare cast reads it. */
  plain: boolean;
}

/** A reading that the column's own values could not settle. Choosing merges `settings` into the column's. */
export interface Question {
  message: string;
  choices: { label: string; settings: ColumnSettings; assumed: boolean }[];
}

/** Whether a part of a column's reading is a guess that the user has yet to confirm. */
export const isAssumed = ({ question }: { question?: Question | null }, setting: ReadingSetting): boolean =>
  question?.choices.some(({ assumed, settings }) => assumed && setting in settings) ?? false;

/** Holds the values from `from` up to, but not including, `to`. */
export interface Bin {
  from: number | string;
  to: number | string;
  count: number;
}

export const semanticTypes = {
  email: { label: 'Email address', personal: true },
  phone: { label: 'Phone number', personal: true },
  ssn: { label: 'US Social Security number', personal: true },
  card_number: { label: 'Payment card number', personal: true },
  iban: { label: 'IBAN', personal: true },
  ip_address: { label: 'IP address', personal: true },
  person_name: { label: 'Name of a person', personal: true },
  street_address: { label: 'Street address', personal: true },
  birth_date: { label: 'Date of birth', personal: true },
  postal_code: { label: 'Postal code', personal: true },
  url: { label: 'URL', personal: false },
  uuid: { label: 'UUID', personal: false },
  country: { label: 'Country', personal: false },
  us_state: { label: 'US state', personal: false },
  currency_code: { label: 'Currency code', personal: false },
  latitude: { label: 'Latitude', personal: false },
  longitude: { label: 'Longitude', personal: false },
} as const;
export type SemanticType = keyof typeof semanticTypes;

/** Statistics of the finite values of a numeric column. */
export interface NumberStatistics {
  sum: number | string | null;
  mean: number | null;
  stdDev: number | null;
  median: number | null;
  q1: number | null;
  q3: number | null;
  skewness: number | null;
  kurtosis: number | null;
}

/** What is measured in a column. `countMissing + countMismatched + countValid` is the number of rows. */
export interface ColumnMeasures extends NumberStatistics {
  type: ColumnType;
  reading: Reading;
  question: Question | null;
  /** It only holds the extra cells of long lines. Its empty cells are in none of the counts, and it has no score. */
  overflow?: true;
  countValid: number;
  countMissing: number;
  countMismatched: number;
  /** Valid cells that hold an infinity. They are left out of `min`, `max` and the number statistics. */
  countInfinite: number;
  /** Those of them that are negative. */
  countNegativeInfinite: number;
  countDistinct: number;
  countUnique: number;
  /** `countUnique` without the mismatched cells. */
  countValidUnique: number;
  min: Scalar | null;
  max: Scalar | null;
  minLength: number | null;
  maxLength: number | null;
  entropy: number | null;
  topValues: { value: Scalar; count: number }[];
  /** The commonest cells that do not fit the type. */
  topMismatched: { value: string; count: number }[];
  /** `9` is a digit, `A` a capital, and `a` a run of other letters. `(long text)` and `(UUID)` stand for whole cells. */
  patterns: { pattern: string; count: number; example: string }[];
  histogram: Bin[] | null;
  /** Values in bins too small to see. */
  rareValues: (number | string)[];
  semanticType: SemanticType | null;
  personalData: boolean;
}

export interface Variable extends ColumnMeasures {
  name: string;
  businessImpact: number;
  allowNull: boolean;
  shouldBeUnique: boolean;
  /** Cells that count in favour of the score under the three settings above. */
  countGood: number;
  /** 100 × `countGood` ÷ rows. */
  score: number | null;
}

export interface Profile {
  inputDataSetName: string;
  createdBy: string;
  createdDate: string;
  countRows: number;
  countVariables: number;
  countObservations: number;
  /** Repeats after the first. */
  countDuplicateRows: number;
  pctDuplicateRows: number | null;
  countMissing: number;
  pctMissing: number | null;
  countMismatched: number;
  profileScore: number | null;
  import: ImportReport;
  variables: Variable[];
}
