import { checkSpec, type Suggestion } from '@shared/checks/check';
import { semanticTypes, type ColumnType, type Profile } from '@shared/columns/profile';
import { counted } from '@shared/wording';
import { sum } from '@shared/sum';
import { columnsOf, type Column } from '../facts/columns';
import { leastShareIfNamed, meaningOf } from '../facts/meaning';
import { isNamedAs, type Term } from '../facts/names';
import { builtIns } from '../rules/built-ins';
import type { RuleBook } from '../rules/rule-book';
import type { Proposal, Propose } from './proposal';

type ProposeCleanser = Propose<[column: Column]>;

const cellsLike = ({ patterns }: Column, shape: RegExp) =>
  sum(patterns, ({ pattern, count }) => (shape.test(pattern) ? count : 0));
const isMuchOf = ({ countFilled }: Column, count: number) => count > 0 && count >= leastShareIfNamed * countFilled;

/** Rules for the United States alone need values in its formats. */
const conditions: Record<string, (column: Column) => boolean> = {
  cleanse_usa_phone: (column) =>
    cellsLike(column, /^\D*(9\D*)?(9{3}\D*){2}9{4}(\D|$)/) > cellsLike(column, /^(\D*9){9}/) / 2 &&
    !String(column.topValues.find(({ value }) => /^(\D*\d){9}/.test(String(value)))?.value).match(/^\D*0|^\+(?!1)/),
  cleanse_usa_zip: (column) =>
    (isMuchOf(column, cellsLike(column, /^9{5}(-9{4})?$/)) && /zip/i.test(column.name)) ||
    cellsLike(column, /^9{5}-9{4}$/) > 0,
};

/** For each cleanser that suits a meaning, such as an email address. */
const byMeaning = builtIns
  .filter(({ suits }) => suits)
  .map(({ name: rule, suits }): ProposeCleanser => (column) => {
    const meaning = meaningOf(column);
    if (!meaning || !suits!.includes(meaning) || conditions[rule]?.(column) === false) return undefined;
    const evidence = column.semanticType
      ? `The profile recognises ${column.name} as`
      : `The name of ${column.name}, and some of its values, suggest`;
    return { rule, reason: `${evidence}: ${semanticTypes[meaning].label}.` };
  });

/** `standard` is the pattern that the rule writes, and `rough` that of such a value in a column too dirty to have the type. */
const standardForm =
  (rule: string, form: string, types: ColumnType[], term: Term, standard: RegExp, rough: RegExp): ProposeCleanser =>
  (column) => {
    const { name, type, reading, patterns, countMismatched } = column;
    const dirty = type === 'string' ? cellsLike(column, rough) : types.includes(type) ? countMismatched : 0;
    if (isNamedAs(column, term) && isMuchOf(column, dirty))
      return { rule, reason: `Only some values of ${name} can be written as ${form}.` };
    const others = sum(patterns, ({ pattern, count }) => (standard.test(pattern) ? 0 : count));
    if (!types.includes(type) || reading.plain || others <= countMismatched) return undefined;
    return { rule, reason: `Some values of ${name} are not written as ${form}.` };
  };

const straySpaces: ProposeCleanser = (column) => {
  const padded = cellsLike(column, /^\s|\s$|\s\s/);
  const reason = `At least ${counted(padded, 'cell')} of ${column.name} ${padded === 1 ? 'has' : 'have'} stray spaces.`;
  return column.type === 'string' && padded > 0 && { rule: 'cleanse_text', reason };
};

const [isoDate, roughDate] = [
  /^9999-99-99([A ]99:99:99(\.9+)?A?)?$/,
  /^(9999[-/.]99?[-/.]99?|99?[-/.]99?[-/.]9999)(\D|$)/,
];
const [plainNumber, roughNumber] = [/^-?9+(\.9+)?([aA]-?9+)?$/, /^[-$€£]*9[9,.]*$/];

/** In order of preference. */
const proposers: ProposeCleanser[] = [
  ...byMeaning,
  standardForm('cleanse_date', 'ISO dates', ['date', 'datetime'], 'date', isoDate, roughDate),
  standardForm('cleanse_number', 'plain numbers', ['integer', 'number'], 'amount', plainNumber, roughNumber),
  straySpaces,
];

/** The cleanser that best suits a column, of those that are enabled. */
const cleanserFor = (column: Column, book: RuleBook): Proposal | undefined =>
  proposers
    .values()
    .map((propose) => propose(column) || undefined)
    .find((proposal) => proposal && book.isEnabled(book.get(proposal)));

export const suggestCleansers = (profile: Profile, book: RuleBook): Suggestion[] =>
  columnsOf(profile).flatMap((column) => {
    const proposal = cleanserFor(column, book);
    if (!proposal) return [];
    const spec = checkSpec.parse({ rule: proposal.rule, columns: [column.name], severity: 'warning' });
    return { spec, title: book.titleOf(spec), reason: proposal.reason };
  });
