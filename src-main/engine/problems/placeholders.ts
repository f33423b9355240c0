import { counted } from '@shared/wording';
import type { Detector } from './detector';

/** Stands for no value wherever it is. Valid in both JavaScript and DuckDB. */
export const placeholderPattern =
  '#?n/a|n\\.a\\.|null|nan|nil|undefined|not available|not applicable|tbd|tba|x{3,}|\\?+|#(?:ref|value|div/0|name|num)[!?]';
const always = new RegExp(`^\\s*(?:${placeholderPattern})\\s*$`, 'i');
/** These may be answers in a column of words, or a statistician's sign for a cell that is empty on purpose. */
const amongValues = /^\s*(na|none|unknown|missing|empty|blank|no data)\s*$/i;

export const placeholders: Detector = ({ column, filled, cells }) => {
  if (cells === 0) return undefined;
  // Nan is a name, and XXX a size or a numeral where there are others.
  const hasNumerals = filled.some(({ text }) => /^(?!X{3,}$)X[IVXLS]+$/.test(text));
  return ({ text, count, state }) => {
    if (column.type === 'string' && (text === 'Nan' || (hasNumerals && text === 'XXX'))) return undefined;
    const standsIn =
      always.test(text) ||
      (column.type !== 'string' && state !== 'valid' && amongValues.test(text) && count < cells / 10);
    if (!standsIn) return undefined;
    const reason = `It stands for no value, in ${counted(count, 'cell')}.`;
    return { kind: 'placeholder', confidence: 0.85, reason, suggestion: '' };
  };
};
