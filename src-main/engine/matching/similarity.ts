import { agreements } from '@shared/matching/matching';
import type { Dictionary } from './records';

/** Places in `agreements`. */
export const [same, oneEdit, swapped, similar, different] = [0, 1, 2, 3, 4];
export const levelCount = agreements.length;
export const missing = levelCount;

const leastSimilar = 0.86;
/** Jaro-Winkler marks letters in the bits of an integer, and says little of longer texts anyway. */
const mostLetters = 32;

function bitsIn(mask: number): number {
  mask -= (mask >>> 1) & 0x55555555;
  mask = (mask & 0x33333333) + ((mask >>> 2) & 0x33333333);
  return Math.imul((mask + (mask >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
}

/** Of two stretches of `letters`, each given by its start and its length, which is at most 32. */
export function jaroWinkler(letters: Uint16Array, a: number, lengthA: number, b: number, lengthB: number): number {
  const reach = Math.max(0, (Math.max(lengthA, lengthB) >> 1) - 1);
  let takenA = 0;
  let takenB = 0;
  for (let i = 0; i < lengthA; i++) {
    const letter = letters[a + i];
    for (let j = Math.max(0, i - reach), end = Math.min(lengthB, i + reach + 1); j < end; j++) {
      if (letters[b + j] !== letter || takenB & (1 << j)) continue;
      takenA |= 1 << i;
      takenB |= 1 << j;
      break;
    }
  }
  const common = bitsIn(takenA);
  if (common === 0) return 0;
  let moved = 0;
  for (let i = 0, j = 0; i < lengthA; i++) {
    if (!(takenA & (1 << i))) continue;
    while (!(takenB & (1 << j))) j++;
    if (letters[a + i] !== letters[b + j++]) moved++;
  }
  const jaro = (common / lengthA + common / lengthB + (common - (moved >> 1)) / common) / 3;
  let prefix = 0;
  while (prefix < Math.min(4, lengthA, lengthB) && letters[a + prefix] === letters[b + prefix]) prefix++;
  return jaro + 0.1 * prefix * (1 - jaro);
}

/** Whether one is the other begun at another letter, as "Smith, John" is of "John Smith". */
function isRotation(letters: Uint16Array, a: number, b: number, length: number): boolean {
  for (let shift = 1; shift < length; shift++) {
    let place = 0;
    while (place < length && letters[a + place] === letters[b + ((place + shift) % length)]) place++;
    if (place === length) return true;
  }
  return false;
}

/** How alike two different values of a dictionary are: `oneEdit`, `similar` or `different`. */
export function likeness({ letters, starts, masks, numeric }: Dictionary, x: number, y: number): number {
  const unshared = bitsIn(masks[x]! ^ masks[y]!);
  if (unshared > 5) return different;
  const a = starts[x]!;
  const b = starts[y]!;
  const lengthA = starts[x + 1]! - a;
  const lengthB = starts[y + 1]! - b;
  const shorter = Math.min(lengthA, lengthB);
  const longer = Math.max(lengthA, lengthB);
  if (longer < 3) return different;

  let head = 0;
  while (head < shorter && letters[a + head] === letters[b + head]) head++;
  let tail = 0;
  while (head + tail < shorter && letters[a + lengthA - 1 - tail] === letters[b + lengthB - 1 - tail]) tail++;
  const rest = longer - head - tail;
  if (rest <= 1) return oneEdit;
  const even = lengthA === lengthB;
  if (even && rest === 2 && letters[a + head] === letters[b + head + 1] && letters[a + head + 1] === letters[b + head])
    return oneEdit;

  if (numeric) {
    if (!even || longer < 6) return different;
    let changed = 0;
    for (let place = head; place < longer - tail; place++) if (letters[a + place] !== letters[b + place]) changed++;
    return changed <= 2 ? similar : different;
  }
  if (even && unshared === 0 && isRotation(letters, a, b, longer)) return similar;
  // Of long texts, the part from where they first differ is judged.
  const skipped = Math.min(head, Math.max(0, shorter - mostLetters));
  const [cutA, cutB] = [Math.min(lengthA - skipped, mostLetters), Math.min(lengthB - skipped, mostLetters)];
  return jaroWinkler(letters, a + skipped, cutA, b + skipped, cutB) >= leastSimilar ? similar : different;
}
