import { checkSpec, type Suggestion } from '@shared/checks/check';
import { semanticTypes, type Profile, type SemanticType, type Variable } from '@shared/columns/profile';
import { counted } from '@shared/wording';
import { wordsOf } from '../formats/column-name';
import { isNamedAsDate } from '../profile/name-evidence';
import { typesNamedBy } from '../profile/semantic-types';
import { builtIns } from './built-ins';
import type { RuleBook } from './rule-book';

const cellsLike = ({ patterns }: Variable, shape: RegExp) =>
  patterns.reduce((sum, { pattern, count }) => sum + (shape.test(pattern) ? count : 0), 0);
const filledIn = ({ countValid, countMismatched }: Variable) => countValid + countMismatched;

/** A column is what its name says if this share of its cells agrees. The rest are what a cleanser is for. */
const leastShareIfNamed = 0.2;

/** Of the cells that are `among` some shape, more than half have a narrower one. */
const mostlyLike = (variable: Variable, shape: RegExp, among: RegExp) =>
  cellsLike(variable, shape) > cellsLike(variable, among) / 2;

/** Rules for the United States alone need the column to look the part. */
const conditions: Record<string, (variable: Variable) => boolean> = {
  cleanse_usa_phone: (variable) =>
    mostlyLike(variable, /^\D*(9\D*)?(9{3}\D*){2}9{4}(\D|$)/, /^(\D*9){9}/) &&
    !String(variable.topValues.find(({ value }) => /^(\D*\d){9}/.test(String(value)))?.value).match(/^\D*0|^\+(?!1)/),
  cleanse_usa_zip: (variable) =>
    (cellsLike(variable, /^9{5}(-9{4})?$/) >= leastShareIfNamed * filledIn(variable) && /zip/i.test(variable.name)) ||
    cellsLike(variable, /^9{5}-9{4}$/) > 0,
};

/** The type that a column's name speaks of, if enough cells agree. A shape's example speaks for all its cells. */
function namedType(variable: Variable): SemanticType | undefined {
  const { name, topValues, patterns, countDistinct } = variable;
  return typesNamedBy(name).find(({ type, fits }) => {
    // The one value OK does not make a column named state hold Oklahoma.
    if (type === 'us_state' && topValues.filter(({ value }) => fits(String(value))).length < 2) return false;
    const common = topValues.reduce((sum, { value, count }) => sum + (fits(String(value)) ? count : 0), 0);
    const shaped = patterns.reduce((sum, { example, count }) => sum + (fits(example) ? count : 0), 0);
    const known = topValues.reduce((sum, { count }) => sum + count, 0);
    const share = Math.max(common / known, countDistinct > topValues.length ? shaped / filledIn(variable) : 0);
    return share >= leastShareIfNamed;
  })?.type;
}

/** The standard form of each type and the rule that writes it, and how to know a column too dirty to have the type. */
const standardForms = [
  {
    types: ['date', 'datetime'],
    rule: 'cleanse_date',
    shape: /^9999-99-99([A ]99:99:99(\.9+)?A?)?$/,
    form: 'ISO dates',
    isNamed: isNamedAsDate,
    written: /^(9999[-/.]99?[-/.]99?|99?[-/.]99?[-/.]9999)(\D|$)/,
  },
  {
    types: ['integer', 'number'],
    rule: 'cleanse_number',
    shape: /^-?9+(\.9+)?([aA]-?9+)?$/,
    form: 'plain numbers',
    isNamed: (name: string) =>
      /\b(amount|price|cost|total|salary|balance|quantity|qty|weight)$/.test(wordsOf(name).join(' ')),
    written: /^[-$€£]*9[9,.]*$/,
  },
];

/** The cleanser that best suits a column, and why. */
export function matchRule(variable: Variable, book: RuleBook): { rule: string; reason: string } | undefined {
  const { name, type, semanticType, patterns, reading } = variable;
  const isOn = (rule: string) => book.isEnabled(book.get({ rule }));
  const meaning = semanticType ?? namedType(variable);
  const suited = builtIns.find(
    (rule) =>
      meaning && rule.suits?.includes(meaning) && isOn(rule.name) && (conditions[rule.name]?.(variable) ?? true),
  );
  if (suited) {
    const evidence = semanticType
      ? `The profile recognises ${name} as`
      : `The name of ${name}, and some of its values, suggest`;
    return { rule: suited.name, reason: `${evidence}: ${semanticTypes[meaning!].label}.` };
  }

  const isMuch = (count: number) => count > 0 && count >= leastShareIfNamed * filledIn(variable);
  const dirty = standardForms.find(
    ({ types, rule, isNamed, written }) =>
      isOn(rule) &&
      isNamed(name) &&
      isMuch(type === 'string' ? cellsLike(variable, written) : types.includes(type) ? variable.countMismatched : 0),
  );
  if (dirty) return { rule: dirty.rule, reason: `Only some values of ${name} can be written as ${dirty.form}.` };

  const standard = standardForms.find(({ types, rule }) => types.includes(type) && isOn(rule));
  const others = patterns
    .filter(({ pattern }) => !standard?.shape.test(pattern))
    .reduce((sum, { count }) => sum + count, 0);
  if (standard && !reading.plain && others > variable.countMismatched)
    return { rule: standard.rule, reason: `Some values of ${name} are not written as ${standard.form}.` };

  const padded = cellsLike(variable, /^\s|\s$|\s\s/);
  if (type === 'string' && padded > 0 && isOn('cleanse_text'))
    return {
      rule: 'cleanse_text',
      reason: `At least ${counted(padded, 'cell')} of ${name} ${padded === 1 ? 'has' : 'have'} stray spaces.`,
    };
  return undefined;
}

export function suggestRules({ variables }: Profile, book: RuleBook): Suggestion[] {
  return variables.flatMap((variable) => {
    const match = matchRule(variable, book);
    if (!match) return [];
    const spec = checkSpec.parse({ rule: match.rule, columns: [variable.name], severity: 'warning' });
    return [{ spec, title: book.titleOf(spec), reason: match.reason }];
  });
}
