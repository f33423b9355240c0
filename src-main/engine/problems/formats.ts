import { formatShare, quoted } from '@shared/wording';
import { sum, totalCount } from '@shared/sum';
import { isNumeric, isTemporal } from '../values/value';
import { tally, type Detector, type Judge } from './detector';
import { editDistance } from './edit-distance';

const letters = (text: string) => text.replace(/\p{Lu}?[\p{Ll}\p{Lo}\p{M}]+/gu, 'a').replace(/\p{Lu}+/gu, 'A');
/** Every digit counts. */
const exactShape = (text: string) => letters(text).replace(/\d/g, '9');
/** A number may have any length and sign. */
const looseShape = (text: string) =>
  letters(text)
    .replace(/(?<![\w)])-(?=\d)/g, '')
    .replace(/\d+/g, '9');

/** A cell that is not of its column's type. One that comes again and again is taken for a code that the table uses, such as `DNF` among times. */
export const mismatchedCells: Detector = ({ column, filled, cells }) => {
  if (column.countMismatched === 0) return undefined;
  const shapes = tally(
    filled.filter(({ state }) => state === 'mismatched'),
    looseShape,
  );
  const kind = isNumeric(column.type) ? 'a number' : isTemporal(column.type) ? 'a date' : 'true or false';
  const reason = `It is not ${kind}, as ${formatShare(column.countValid / column.countFilled)} of the column is.`;
  return ({ text, state, count }) => {
    if (state !== 'mismatched' || /^\s*[<>≤≥]/.test(text)) return undefined;
    const isOwnCode = /\d/.test(text)
      ? (shapes.get(looseShape(text))?.count ?? 0) > Math.max(5, cells / 5)
      : count > Math.max(3, cells / 20);
    return !isOwnCode && { kind: 'format', confidence: 0.9, reason, suggestion: null };
  };
};

/** A text whose shape is rare in a column of codes, phone numbers, dates or the like, which have few. */
export const rareShapes: Detector = ({ column, filled, cells }) => {
  if (isNumeric(column.type) || column.type === 'boolean' || cells < 20) return undefined;
  if (/^(email|url)$/.test(column.semanticType ?? '')) return undefined;
  const judges = [exactShape, looseShape].flatMap((shapeOf): Judge | [] => {
    const shapes = tally(filled, (text) => shapeOf(text.slice(0, 200)));
    const [top = 0] = [...shapes.values()].map(({ count }) => count);
    const usual = [...shapes].filter(([, { count }]) => count >= top / 6).slice(0, 4);
    const share = sum(usual, ([, { count }]) => count) / cells;
    const isCode = usual.every(([shape]) => shape.includes('9') && !/[aA] [aA]/.test(shape));
    // Where numbers come in several lengths, one more length is no surprise.
    const lengthsVary =
      shapeOf === exactShape && new Set(usual.map(([shape]) => shape.replace(/9+/g, '9'))).size < usual.length;
    const hasShortNumbers = shapeOf === exactShape && !usual.every(([shape]) => shape.includes('999'));
    if (share < 0.6 || !isCode || lengthsVary || hasShortNumbers) return [];
    const examples = usual.slice(0, 2).map(([, { example }]) => quoted(example));
    const reason = `${formatShare(share)} of the column is written like ${examples.join(' or ')}.`;
    return ({ text, count }) => {
      const shape = shapeOf(text.slice(0, 200));
      const cellsLikeIt = shapes.get(shape)?.count ?? 0;
      // A value that is as common as the others is one of them, whatever its shape.
      const isCommon = count >= 4 && count >= cells / filled.length / 2 && shapes.get(shape)!.texts < cellsLikeIt;
      if (cellsLikeIt >= top / 6 || isCommon) return undefined;
      const near = usual.some(
        ([other]) => editDistance(shape, other, shapeOf === exactShape || other.length > 8 ? 2 : 1) < Infinity,
      );
      if ((share < 0.95 && !near) || (!near && cellsLikeIt > Math.max(3, cells / 100))) return undefined;
      return { kind: 'format', confidence: 0.5 + 0.4 * share, reason, suggestion: null };
    };
  });
  return (value) => value.state !== 'missing' && judges.map((judge) => judge(value)).find(Boolean);
};

const conventions = [
  {
    breaks: /\p{Ll}/u,
    where: /\p{Lu}{2}/u,
    reason: 'It has a small letter, in a column of capitals.',
    most: 0.25,
    typo: /\p{Lu}{2}\p{Ll}|\p{Ll}\p{Lu}{2}|\p{Lu}\p{Ll}\p{Lu}(?!\p{Ll})|(^|\s)\p{Ll}\p{Lu}/u,
  },
  {
    breaks: /^\p{Ll}/u,
    where: /^\p{Lu}\p{Ll}/u,
    reason: 'It starts with a small letter, and the others with a capital.',
    most: 0.1,
    typo: /^\p{Ll}/u,
  },
];

/** Words that break the way that their column uses capitals. */
export const oddCapitals: Detector = ({ column, filled, cells }) => {
  if (column.type !== 'string' || cells < 20) return undefined;
  const convention = conventions.find(
    ({ breaks, where, most }) =>
      totalCount(filled.filter(({ text }) => breaks.test(text))) <= most * cells &&
      totalCount(filled.filter(({ text }) => where.test(text))) > 0.7 * cells,
  );
  if (!convention) return undefined;
  return ({ text, count, state }) =>
    state === 'valid' &&
    count <= Math.max(1, cells / filled.length / 2) &&
    convention.typo.test(text.replace(/\bMa?c(?=\p{Lu})/gu, '')) && {
      kind: 'format',
      confidence: 0.7,
      reason: convention.reason,
      suggestion: null,
    };
};
