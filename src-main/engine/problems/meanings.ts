import { totalCount } from '@shared/sum';
import { textCleansers } from '../rules/cleansers';
import { valuesOf } from '../rules/parameters';
import { type Detector } from './detector';

/** Kinds of value that have rules of their own. Whether a phone number or a country is wrong depends on where one is. */
const decidable = new Set(['email', 'us_state', 'ssn', 'card_number', 'iban']);

/** A text that is invalid for its column's meaning, such as an IBAN with a wrong check digit. */
export const impossibleValues: Detector = async ({ column: { semanticType }, filled, cells }) => {
  const cleanser =
    semanticType && decidable.has(semanticType) && textCleansers.find(({ suits }) => suits?.includes(semanticType));
  if (!cleanser) return undefined;
  const cleanse = await cleanser.prepare(valuesOf(cleanser.parameters ?? {}, {}));
  if (totalCount(filled.filter(({ text }) => 'invalid' in cleanse(text))) > cells / 3) return undefined;
  return ({ text, state, count }) => {
    // The regions of other countries are written like states, and come as often.
    if (state === 'missing' || (semanticType === 'us_state' && count > cells / 50)) return undefined;
    const result = cleanse(text);
    if (!('invalid' in result)) return undefined;
    return { kind: 'format', confidence: 0.9, reason: cleanser.tags[result.invalid]!, suggestion: null };
  };
};
