import { shorten } from '@shared/wording';
import { diffChars } from 'diff';

export interface Piece {
  text: string;
  differs: boolean;
}

const longest = 300;
/** How many unchanged characters are kept on each side of a difference. */
const context = 24;

function abridged(text: string): string {
  const letters = [...text];
  if (letters.length <= 3 * context) return text;
  return `${letters.slice(0, context).join('')} … ${letters.slice(-context).join('')}`;
}

/** For a text with no suggestion to compare it with: only replacement characters (U+FFFD) are marked. */
export function piecesAlone(text: string): Piece[] {
  const parts = shorten(text, 10 * longest).split(/(\ufffd+)/);
  if (parts.length === 1) return piecesOf(text, text);
  return parts.map((part, place) => ({ text: abridged(part), differs: place % 2 === 1 }));
}

/** A text in pieces, by whether `other` has them too. Texts with little in common differ as a whole. */
export function piecesOf(text: string, other: string): Piece[] {
  if (text === other) return [{ text: shorten(text, longest), differs: false }];
  // Both sides of a pair must be cut from the same alignment.
  const first = text < other;
  const changes = diffChars(first ? text : other, first ? other : text, { maxEditLength: 60 }) ?? [];
  const same = changes.filter(({ added, removed }) => !added && !removed);
  const shared = same.reduce((sum, { value }) => sum + value.length, 0);
  const shorter = Math.min(text.length, other.length);
  const related = shared > 0 && (shared === shorter || shared / shorter >= (same.length > 2 ? 0.7 : 0.5));
  if (!related) return [{ text: shorten(text, longest), differs: true }];
  return changes
    .filter(({ added, removed }) => !(first ? added : removed))
    .map(({ value, added, removed }) => ({ text: abridged(value), differs: added || removed }));
}
