import { counted, formatCount, formatShare } from '@shared/wording';
import { isNumeric } from '../values/value';
import { fileRule, type FileRule } from './built-in';
import { verdict } from './logic';
import { parameter, withDefault } from './parameters';

/** Allows for a percentage such as 2.3, which no double holds. */
const isWithin = (part: number, whole: number, percent: number) => 100 * part <= percent * whole * (1 + 1e-12);
const shareOf = (part: number, whole: number) => formatShare(whole > 0 ? part / whole : 0);

const requiredColumn = fileRule({
  name: 'required_column',
  title: 'Has a column',
  description: 'The file has the column.',
  sentence: (subject) => `There is a column ${subject}`,
  ifAbsent: verdict(false, 'The column is absent.'),
  judge: () => verdict(true, 'The column is there.'),
});

const maxNullPercent = fileRule({
  name: 'max_null_percent',
  title: 'Is mostly filled',
  description: 'At most a percentage of the column is missing.',
  parameters: { max: parameter.percent('Most missing, in percent') },
  sentence: (subject, { max }) => `At most ${max}% of ${subject} is missing`,
  judge: ({ variable: { countMissing }, column, profile: { countRows } }, { max }) =>
    verdict(
      isWithin(countMissing, countRows, max),
      `${shareOf(countMissing, countRows)} is missing; the limit is ${max}%.`,
      [{ kind: 'missing', column }],
    ),
});

const typeIs = fileRule({
  name: 'type_is',
  title: 'Has a type',
  description: "The column's type is the one given, and few enough of its filled cells are mismatched.",
  parameters: {
    type: parameter.choice('Type', ['integer', 'number', 'boolean', 'date', 'string']),
    maxInconsistentPercent: withDefault(parameter.percent('Most mismatched, in percent'), 0),
  },
  sentence: (subject, { type }) => `${subject} has the type ${type}`,
  judge({ variable, column }, { type, maxInconsistentPercent: max }) {
    const wider = { integer: 'number', datetime: 'date' }[variable.type as string];
    if (type !== variable.type && type !== wider) return verdict(false, `Its type is ${variable.type}.`);
    const filled = variable.countValid + variable.countMismatched;
    const message = `${shareOf(variable.countMismatched, filled)} of the filled cells are mismatched; the limit is ${max}%.`;
    return verdict(isWithin(variable.countMismatched, filled, max), message, [{ kind: 'mismatched', column }]);
  },
});

const extreme = <End extends 'min' | 'max'>(end: End, side: string) =>
  fileRule({
    name: `${end}_value`,
    title: `Has no number ${side} a limit`,
    description: `No number in the column is ${side} the limit. A column with no numbers is skipped.`,
    parameters: { [end]: parameter.number('Limit') },
    sentence: (subject, params) => `No ${subject} is ${side} ${params[end]}`,
    judge({ variable, column }, params) {
      const [limit, found] = [params[end]!, variable[end]];
      if (!isNumeric(variable.type) || found === null)
        return { status: 'skipped', message: 'The column has no numbers.' };
      const value = typeof found === 'string' ? BigInt(found) : Number(found);
      const endless = variable.countNegativeInfinite !== (end === 'min' ? 0 : variable.countInfinite);
      const passed = !endless && (end === 'min' ? value >= limit : value <= limit);
      const range = { kind: 'range', column, [end === 'min' ? 'max' : 'min']: String(limit), exclusive: true } as const;
      return verdict(passed, `${passed ? 'No' : 'A'} number is ${side} ${limit}.`, [range]);
    },
  });

const unique = fileRule({
  name: 'unique',
  title: 'Has no repeated value',
  description: 'No value in the column repeats.',
  sentence: (subject) => `No ${subject} repeats`,
  judge({ variable: { countDistinct, countUnique }, column }) {
    const repeated = countDistinct - countUnique;
    return verdict(repeated === 0, `${counted(repeated, 'value repeats', 'values repeat')}.`, [
      { kind: 'repeated', column },
    ]);
  },
});

const maxDuplicateRows = fileRule({
  name: 'max_duplicate_rows',
  title: 'Has few duplicate rows',
  description: 'At most a number of whole rows repeat an earlier one.',
  inputs: {},
  parameters: { max: parameter.count('Most duplicate rows') },
  sentence: (_, { max }) => `At most ${counted(max, 'row is a duplicate', 'rows are duplicates')}`,
  judge: ({ profile: { countDuplicateRows: count } }, { max }) =>
    verdict(
      count <= max,
      `${counted(count, 'row repeats', 'rows repeat')} an earlier one; the limit is ${formatCount(max)}.`,
      [{ kind: 'duplicateRows' }],
    ),
});

export const fileRules: FileRule[] = [
  requiredColumn,
  maxNullPercent,
  typeIs,
  extreme('min', 'below'),
  extreme('max', 'above'),
  unique,
  maxDuplicateRows,
];
