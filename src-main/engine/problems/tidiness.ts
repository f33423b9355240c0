import { counted, quoted } from '@shared/wording';
import { totalCount } from '@shared/sum';
import { tally, type Detector } from './detector';

/** Valid in both JavaScript and DuckDB. */
export const untidyPattern = '^[ \\t\u00a0]|[ \\t\u00a0]$|  |[\u00a0\u200b\ufeff]';
const untidy = new RegExp(untidyPattern);
/** French sets a no-break space beside some marks, and Thai and related scripts separate words with an invisible one. */
const proper =
  /\u00a0(?=[!?:;»%€])|(?<=«)\u00a0|(?<=[\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}])\u200b(?=\p{L})/gu;
const isUntidy = (text: string) => untidy.test(text) && untidy.test(text.replace(proper, '_'));
const tidied = (text: string) =>
  text
    .replace(/[\u200b\ufeff]/g, '')
    .replace(/[ \t\u00a0]+/g, ' ')
    .trim();

export const straySpaces: Detector = ({ filled, cells, column }) => {
  // Padding throughout is how the file was written, and a space within a number is a separator.
  if (totalCount(filled.filter(({ text }) => isUntidy(text))) > cells / 4) return undefined;
  const known = new Set(filled.map(({ text }) => text));
  return ({ text, state }) => {
    if (state === 'missing' || !isUntidy(text)) return undefined;
    const suggestion = tidied(text);
    const atAnEnd = text !== text.trim();
    if (!atAnEnd && (column.type !== 'string' || (text.length > 60 && !known.has(suggestion)))) return undefined;
    const reason = atAnEnd ? 'It starts or ends with a space.' : 'It has a doubled or unusual space.';
    return { kind: 'spaces', confidence: known.has(suggestion) ? 0.95 : 0.8, reason, suggestion };
  };
};

export const oddCase: Detector = ({ filled, column }) => {
  if (column.type !== 'string') return undefined;
  const counts = new Map(filled.map(({ text, count }) => [text, count]));
  const commonest = tally(filled, (text) => text.toLowerCase());
  return ({ text, count }) => {
    const usual = commonest.get(text.toLowerCase())?.example ?? text;
    const times = counts.get(usual) ?? 0;
    if (usual === text || times < 2 * count) return undefined;
    return {
      kind: 'case',
      confidence: 0.9,
      reason: `It is written ${quoted(usual)} in ${counted(times, 'row')}.`,
      // In a symbol, the case of a prefix is its size: mW is not MW.
      suggestion: [text, usual].some((each) => /^[mp]\p{Lu}\p{L}?$/u.test(each)) ? null : usual,
    };
  };
};
