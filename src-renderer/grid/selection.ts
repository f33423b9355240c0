import { clamp, type Span } from './viewport';

/** `row` is a position in the grid, counted from 0, and not the row's number in the file. */
export interface Cell {
  row: number;
  column: number;
}

/** A range from the cell where it began to the one that moves. */
export interface Selection {
  anchor: Cell;
  head: Cell;
}

export interface Block {
  rows: Span;
  columns: Span;
}

const between = (a: number, b: number): Span => ({ start: Math.min(a, b), end: Math.max(a, b) + 1 });

export const blockOf = ({ anchor, head }: Selection): Block => ({
  rows: between(anchor.row, head.row),
  columns: between(anchor.column, head.column),
});

export const lengthOf = ({ start, end }: Span): number => end - start;

export const within = ({ start, end }: Span, index: number): boolean => index >= start && index < end;

/** Where a key takes the cursor, as in a spreadsheet, or `null` if it is not a key that moves. `far` is Ctrl or Cmd. */
export function cellAfterKey(key: string, far: boolean, from: Cell, last: Cell, page: number): Cell | null {
  const step = far ? Infinity : 1;
  const moves: Record<string, [down: number, right: number]> = {
    ArrowUp: [-step, 0],
    ArrowDown: [step, 0],
    ArrowLeft: [0, -step],
    ArrowRight: [0, step],
    PageUp: [-page, 0],
    PageDown: [page, 0],
    Home: [far ? -Infinity : 0, -Infinity],
    End: [far ? Infinity : 0, Infinity],
  };
  const move = moves[key];
  if (!move) return null;
  return { row: clamp(from.row + move[0], 0, last.row), column: clamp(from.column + move[1], 0, last.column) };
}
