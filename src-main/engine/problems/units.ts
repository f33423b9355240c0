import { formatShare, quoted } from '@shared/wording';
import { sum } from '@shared/sum';
import { isNumeric } from '../values/value';
import { tally, type Detector } from './detector';
import { unitNamed } from './unit-names';

const withUnit = /^\s*([-+]?\d+(?:[.,]\d+)*)\s*(%|[\p{L}°µ"'][^\d]{0,24})?\s*$/u;
const unitOf = (text: string) => {
  const parts = withUnit.exec(text);
  return parts ? (parts[2]?.trim() ?? '') : undefined;
};

/** What stays the same between spellings of one unit. In a short symbol case counts, as in mW and MW. */
function meaningOf(unit: string): string {
  const [first = ''] = unit.split(/\s/);
  const bare = first.replace(/\.$/, '');
  return unitNamed(first) ?? (bare.length > 3 ? bare.toLowerCase().replace(/s$/, '') : bare);
}

/** Numbers with a unit or other text after them, where the column does not agree on one. */
export const units: Detector = ({ filled, cells, column }) => {
  const found = [...tally(filled, unitOf)];
  const cellsIn = (some: typeof found) => sum(some, ([, { count }]) => count);
  const numbers = cellsIn(found);
  const [usual = '', { count: agreeing } = { count: 0 }] = found[0] ?? [];
  if (numbers < 0.9 * cells || column.semanticType === 'street_address') return undefined;

  const spellings = found.filter(([unit, { count }]) => meaningOf(unit) === meaningOf(usual) && count >= cells / 50);
  const hasManySpellings = usual !== '' && agreeing < 0.8 * numbers && cellsIn(spellings) > 0.9 * numbers;
  if (!hasManySpellings && !(usual === '' && isNumeric(column.type))) return undefined;

  // Dropping text loses nothing only if it is the column's own unit: the one in its name, or the only one in its cells.
  const words = column.name.split(/[^\p{L}%°]+|(?<=\p{Ll})(?=\p{Lu})/u);
  const named = words.filter((word) => word !== 'in').findLast(unitNamed);
  const written = new Set(found.flatMap(([unit]) => unitNamed(unit) ?? []));
  const own = hasManySpellings ? meaningOf(usual) : named ? unitNamed(named) : written.size === 1 && [...written][0];
  const bare = filled.filter(({ text }) => unitOf(text) === '').map(({ text }) => Number(text));
  const [least, most] = [
    bare.reduce((a, b) => Math.min(a, b), Infinity),
    bare.reduce((a, b) => Math.max(a, b), -Infinity),
  ];
  return ({ text }) => {
    const [, number = '', spaced] = withUnit.exec(text) ?? [];
    if (spaced === undefined) return undefined;
    const unit = spaced.trim();
    const isOwn = !/\s/.test(unit) && meaningOf(unit) === own;
    if (hasManySpellings) {
      const reason = `The column writes its unit in ${spellings.length} ways, such as ${quoted(spellings[0]![0])} and ${quoted(spellings[1]![0])}.`;
      return { kind: 'unit', confidence: 0.85, reason, suggestion: isOwn ? number : null };
    }
    // 5% is not 5, unless it then lies among the other values.
    const fits = Number(number) >= least && Number(number) <= most;
    const reason = `It has ${quoted(unit)} after the number, and ${formatShare(agreeing / cells)} of the column has nothing.`;
    return { kind: 'unit', confidence: 0.9, reason, suggestion: isOwn && fits ? number : null };
  };
};
