import { formatShare } from '@shared/wording';
import { isNumeric } from '../values/value';
import { quoted, tally, type Detector } from './detector';

const withUnit = /^\s*([-+]?\d+(?:[.,]\d+)*)\s*(%|[\p{L}°µ"'][^\d]{0,24})?\s*$/u;
const unitOf = (text: string) => {
  const parts = withUnit.exec(text);
  return parts ? (parts[2]?.trim() ?? '') : undefined;
};

/** Numbers with a unit or other text after them, where the column does not agree on one. */
export const units: Detector = ({ filled, cells, column }) => {
  const found = [...tally(filled, unitOf)];
  const numbers = found.reduce((sum, [, { count }]) => sum + count, 0);
  const [usual, { count: agreeing } = { count: 0 }] = found[0] ?? [];
  if (numbers < 0.9 * cells || column.semanticType === 'street_address') return undefined;

  const stem = (unit: string) => unit[0]?.toLowerCase();
  // Spellings of one unit start alike. Units that do not are different units, and dropping them would lose something.
  const spellings = found.filter(
    ([unit, { count }]) => unit !== '' && stem(unit) === stem(usual!) && count >= cells / 50,
  );
  const unsettled =
    usual !== '' &&
    agreeing < 0.8 * numbers &&
    spellings.length > 1 &&
    spellings.reduce((sum, [, { count }]) => sum + count, 0) > 0.9 * numbers;
  if (!unsettled && !(usual === '' && isNumeric(column.type))) return undefined;

  const bare = filled.filter(({ text }) => unitOf(text) === '').map(({ text }) => Number(text));
  const [least, most] = [
    bare.reduce((a, b) => Math.min(a, b), Infinity),
    bare.reduce((a, b) => Math.max(a, b), -Infinity),
  ];
  return ({ text }) => {
    const [, number = '', unit] = withUnit.exec(text) ?? [];
    if (unit === undefined) return undefined;
    if (unsettled) {
      const reason = `The column writes its unit in ${spellings.length} ways, such as ${quoted(spellings[0]![0])} and ${quoted(spellings[1]![0])}.`;
      return { kind: 'unit', confidence: 0.85, reason, suggestion: stem(unit) === stem(usual!) ? number : null };
    }
    // 12k and 5% are not 12 and 5, unless they then lie among the other values.
    const isPlain =
      !/^\s*(k|m|mn|bn?|thousand|million|billion)\s*$/i.test(unit) && Number(number) >= least && Number(number) <= most;
    const reason = `It has ${quoted(unit.trim())} after the number, and ${formatShare(agreeing / cells)} of the column has nothing.`;
    return { kind: 'unit', confidence: 0.9, reason, suggestion: isPlain ? number : null };
  };
};
