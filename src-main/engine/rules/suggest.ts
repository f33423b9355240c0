import { checkSpec, type Suggestion } from '@shared/check';
import { semanticTypes, type Profile, type Variable } from '@shared/profile';
import { counted } from '@shared/wording';
import { builtIns } from './built-ins';
import type { RuleBook } from './rule-book';

const cellsLike = ({ patterns }: Variable, shape: RegExp) =>
  patterns.reduce((sum, { pattern, count }) => sum + (shape.test(pattern) ? count : 0), 0);
const mostlyLike = (variable: Variable, shape: RegExp) =>
  cellsLike(variable, shape) > (variable.countValid + variable.countMismatched) / 2;

/** Rules for the United States alone need the column to look the part. */
const conditions: Record<string, (variable: Variable) => boolean> = {
  cleanse_usa_phone: (variable) =>
    mostlyLike(variable, /^\D*(9\D*)?(9{3}\D*){2}9{4}(\D|$)/) &&
    !String(variable.topValues[0]?.value).match(/^\D*0|^\+(?!1)/),
  cleanse_usa_zip: (variable) =>
    (mostlyLike(variable, /^9{5}(-9{4})?$/) && /zip/i.test(variable.name)) || cellsLike(variable, /^9{5}-9{4}$/) > 0,
};

/** The standard form of each type, and the rule that writes it. */
const standardForms = [
  {
    types: ['date', 'datetime'],
    rule: 'cleanse_date',
    shape: /^9999-99-99([A ]99:99:99(\.9+)?A?)?$/,
    form: 'ISO dates',
  },
  { types: ['integer', 'number'], rule: 'cleanse_number', shape: /^-?9+(\.9+)?([aA]-?9+)?$/, form: 'plain numbers' },
];

/** The cleanser that best suits a column, and why. */
export function matchRule(variable: Variable, book: RuleBook): { rule: string; reason: string } | undefined {
  const { name, type, semanticType, patterns, reading } = variable;
  const isOn = (rule: string) => book.isEnabled(book.get({ rule }));
  const suited = builtIns.find(
    (rule) =>
      semanticType &&
      rule.suits?.includes(semanticType) &&
      isOn(rule.name) &&
      (conditions[rule.name]?.(variable) ?? true),
  );
  if (suited)
    return { rule: suited.name, reason: `The profile recognises ${name} as: ${semanticTypes[semanticType!].label}.` };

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
