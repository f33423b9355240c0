/** Whether so few of a column's filled cells are oddities, which must not change how the others are read. */
export const areOdd = (cells: number, filled: number): boolean =>
  cells === 0 || (filled >= 20 && cells <= Math.max(1, filled / 100));

/** The cells that can only be read one way, and how many different texts they have. */
export interface Votes {
  cells: number;
  texts: number;
}

export const noVotes: Votes = { cells: 0, texts: 0 };

/**
 * What the votes for a reading, and those against it, say about the `open` cells that could be read either way. They
 * are `weak` if they could be a typo or two, and `split` if the column seems to mix both ways of writing.
 */
export function weigh(votes: Votes, against: Votes, open: number): 'none' | 'weak' | 'split' | 'settled' {
  if (votes.cells === 0) return 'none';
  if (against.cells > 0 && (votes.texts < 10 || against.cells > Math.max(1, votes.cells / 1000))) return 'split';
  const enough = votes.cells === 1 ? open <= 2 : votes.texts >= 5 || 4 * votes.cells >= open;
  return enough ? 'settled' : 'weak';
}
