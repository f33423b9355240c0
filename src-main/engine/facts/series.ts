import { sum } from '@shared/sum';

/** Arithmetic on a column's sampled numbers, in which NaN stands for a cell with none. */

export const present = (numbers: number[]): number[] => numbers.filter((value) => !Number.isNaN(value));

export function correlationOf(xs: number[], ys: number[]): number {
  const rows = [...xs.keys()].filter((row) => !Number.isNaN(xs[row]! + ys[row]!));
  const centred = (values: number[]) => {
    // From the first value, since the rounded mean of equal values would leave them all a little to one side.
    const moved = rows.map((row) => values[row]! - values[rows[0]!]!);
    const mean = sum(moved) / rows.length;
    return moved.map((value) => value - mean);
  };
  const [x, y] = [centred(xs), centred(ys)];
  return dot(x, y) / Math.sqrt(dot(x, x) * dot(y, y)) || 0;
}

export const dot = (a: number[], b: number[]): number => a.reduce((sum, value, row) => sum + value * b[row]!, 0);

/** The correlation of the values' ranks with their places. */
export function trendOf(numbers: number[]): number {
  const values = present(numbers);
  const firstRank = new Map(values.toSorted((a, b) => b - a).map((value, rank) => [value, -rank]));
  return correlationOf(
    [...values.keys()],
    values.map((value) => firstRank.get(value)!),
  );
}

/** The earlier rows, on which a check is fitted, and the later ones, which stand for the next delivery. */
export function heldOut<Cell>(cells: Cell[]): [Cell[], Cell[]] {
  const cut = Math.round(cells.length * 0.6);
  return [cells.slice(0, cut), cells.slice(cut)];
}

/** A limit moved outwards to two significant digits of the span that it bounds. */
export function rounded(limit: number, span: number, direction: 'floor' | 'ceil', whole: boolean): number {
  const exponent = Math.max(whole ? 0 : -12, Math.floor(Math.log10(span)) - 1);
  return Number(`${Math[direction](limit / 10 ** exponent)}e${exponent}`) + 0;
}

/**
 * The coverage to ask of the next delivery, given which sampled cells pass and the exact share if it is known. It allows
 * for chance, and for the change between the earlier and the later rows. Nothing if the share is too unsteady to hold to.
 */
export function coverageOf<Cell>(cells: Cell[], isPass: (cell: Cell) => boolean, exact?: number): number | undefined {
  const passes = cells.map(isPass);
  const shareOf = (rows: boolean[]) => rows.filter(Boolean).length / rows.length;
  const share = exact ?? shareOf(passes);
  const quarters = [0, 1, 2, 3].map((part) =>
    shareOf(passes.slice((part * passes.length) / 4, ((part + 1) * passes.length) / 4)),
  );
  const chance = Math.sqrt((Math.max(share * (1 - share), 0.01) * 2) / Math.min(passes.length, 1000));
  const change = Math.max(...quarters) - Math.min(...quarters);
  const coverage = Math.floor(100 * (share - Math.max(0.02, 4 * chance, 1.5 * change))) / 100;
  return coverage >= share * 0.6 && coverage >= 0.2 ? coverage : undefined;
}
