/** Three rows of the table of distances, kept between calls, of which there are millions. */
let rows: [Int32Array, Int32Array, Int32Array] = [new Int32Array(), new Int32Array(), new Int32Array()];

/** A bit for each character in a text. One edit changes at most two bits, which rules most pairs out at once. */
export const lettersOf = (text: string): number =>
  [...text].reduce((bits, letter) => bits | (1 << (letter.codePointAt(0)! % 31)), 0);

export function mayBeWithin(a: number, b: number, most: number): boolean {
  let differing = a ^ b;
  for (let cleared = 0; cleared < 2 * most && differing !== 0; cleared++) differing &= differing - 1;
  return differing === 0;
}

/** Where two texts first differ, and where in each they last do. */
export function differingPart(a: string, b: string): [start: number, endA: number, endB: number] {
  let [start, endA, endB] = [0, a.length, b.length];
  while (start < endA && start < endB && a[start] === b[start]) start++;
  while (endA > start && endB > start && a[endA - 1] === b[endB - 1]) [endA, endB] = [endA - 1, endB - 1];
  return [start, endA, endB];
}

/** How many insertions, deletions, substitutions and swaps of neighbours turn one text into another; Infinity past `most`. */
export function editDistance(a: string, b: string, most: number): number {
  if (Math.abs(a.length - b.length) > most) return Infinity;
  const [start, endA, endB] = differingPart(a, b);
  const [height, width] = [endA - start, endB - start];
  if (height === 0 || width === 0 || (height === 1 && width === 1)) return Math.max(height, width);
  if (height === 2 && width === 2 && a[start] === b[start + 1] && a[start + 1] === b[start]) return 1;
  if (most < 2) return Infinity;

  if (rows[0].length <= width) rows = [new Int32Array(2 * width), new Int32Array(2 * width), new Int32Array(2 * width)];
  let [older, above, row] = rows;
  for (let j = 0; j <= width; j++) above[j] = j;
  for (let i = 1; i <= height; i++) {
    let least = (row[0] = i);
    for (let j = 1; j <= width; j++) {
      const x = start + i - 1;
      const y = start + j - 1;
      let cost = Math.min(above[j]! + 1, row[j - 1]! + 1, above[j - 1]! + (a[x] === b[y] ? 0 : 1));
      if (i > 1 && j > 1 && a[x] === b[y - 1] && a[x - 1] === b[y]) cost = Math.min(cost, older[j - 2]! + 1);
      row[j] = cost;
      least = Math.min(least, cost);
    }
    if (least > most) return Infinity;
    [older, above, row] = [above, row, older];
  }
  return above[width]! <= most ? above[width]! : Infinity;
}

/** The chance that a typo of `meant` is exactly `typed`, which is `distance` edits from it. */
export function chanceOfTypo(meant: string, typed: string, distance: number): number {
  const sorted = (text: string) => [...text].sort().join('');
  // Leaving a letter out, or swapping two, can be done in one way at each place; adding or changing one, in many.
  const addsLetter = typed.length > meant.length || (typed.length === meant.length && sorted(typed) !== sorted(meant));
  return (1 / (4 * meant.length * (addsLetter ? 26 : 1))) * (1 / (10 * meant.length)) ** (distance - 1);
}
