import type { Profile, Variable } from '@shared/columns/profile';
import { totalCount } from '@shared/sum';
import { replacePersonalInCell } from '../personal/values';
import { escapeRegex } from '../sql/sql';
import { shown } from './contents';

export const mask = '•••••';

/** A value of a column as a report may show it. `count` is how many cells have it. */
export type CellMask = (columnIndex: number, text: string, count?: number) => string;

/** A text with no more than can be shown of it, and no part of a word. Searching a very long one would be slow. */
export const cut = (text: string): string =>
  text.length > shown.characters ? text.slice(0, shown.characters - 1).replace(/\S{0,99}$/, '…') : text;

/** Replaces each of some phrases wherever it stands alone. */
export function phraseMask(phrases: string[]): (text: string) => string {
  if (phrases.length === 0) return (text) => text;
  const longestFirst = phrases.toSorted((a, b) => b.length - a.length).map(escapeRegex);
  const pattern = new RegExp(`(?<![\\p{L}\\p{N}])(?:${longestFirst.join('|')})(?![\\p{L}\\p{N}])`, 'gu');
  return (text) => text.replace(pattern, mask);
}

/** The same for a text and for the profile's pattern of it. */
export const shapeOf = (text: string): string =>
  text
    .trim()
    .replace(/\d/g, '9')
    .replace(/\p{Lu}/gu, 'A')
    .replace(/(?:(?!A)[\p{L}\p{M}])+/gu, 'a');

/** The shapes that at least a tenth of a column's cells have. */
export const usualShapes = ({ patterns, countValid, countMismatched }: Variable): string[] =>
  patterns.filter(({ count }) => count * 10 >= countValid + countMismatched).map(({ pattern }) => shapeOf(pattern));

/** A short number has the shape of a postcode, and of much else. */
const isDistinctive = (shape: string) => !/^[-+9.,]{0,6}$/.test(shape);
/** A value that landed in the wrong column does not repeat much. */
const mostRepeats = 3;

/**
 * Masks the personal values of columns that are not personal: by their own shape, by being among `known`, or by seeming
 * to come from a personal column: they have its shape and not their own column's, or are on a line with too many or too
 * few cells.
 */
export function cellMask({ variables, import: { notes } }: Profile, known: string[]): CellMask {
  const personal = variables.filter(({ personalData }) => personalData);
  const personalShapes = new Set(personal.flatMap(usualShapes).filter(isDistinctive));
  const uneven = notes.filter(({ kind }) => kind === 'long_row' || kind === 'short_row');
  const unevenText = uneven.flatMap(({ lines = [] }) => lines.map(({ text }) => text)).join('\n');
  const countUneven = totalCount(uneven);
  const withoutKnown = phraseMask(known);

  const mayBeMisplaced = (variable: Variable, text: string, count: number) => {
    if (variable.overflow) return true;
    if (count <= countUneven && text.trim().length > 3 && unevenText.includes(text.trim())) return true;
    const isOdd = count <= mostRepeats || variable.topMismatched.some(({ value }) => value === text);
    return isOdd && personalShapes.has(shapeOf(text)) && !usualShapes(variable).includes(shapeOf(text));
  };
  return (columnIndex, whole, count = 1) => {
    const text = cut(whole);
    const variable = variables[columnIndex];
    if (text === '') return text;
    if (variable && personal.length > 0 && mayBeMisplaced(variable, text, count)) return mask;
    const masked = replacePersonalInCell(withoutKnown(text), mask);
    return masked === text ? whole : masked;
  };
}
