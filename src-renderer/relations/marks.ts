import type { Mark } from '@shared/charts/scatter';
import type { Scatter } from '@shared/relations/relations';
import type { RowFilter } from '@shared/rows/rows';

/** The values of an axis that fall in the same cell as `at`. Its edges are found by bisection, so no rounding moves a row. */
function cellAround({ column, min, max }: Scatter['x'], at: number, size: number) {
  const last = Math.max(0, Math.round((max - min) / size) - 1);
  const cellOf = (value: number) => Math.min(last, Math.floor((value - min) / size));
  function edgeTowards(end: number): number {
    if (cellOf(end) === cellOf(at)) return end;
    let [inside, outside] = [at, end];
    for (let step = 0; step < 128; step++) {
      const middle = inside / 2 + outside / 2;
      if (cellOf(middle) === cellOf(at)) inside = middle;
      else outside = middle;
    }
    return inside;
  }
  return { column, min: edgeTowards(min), max: edgeTowards(max) };
}

/** The rows that a mark stands for, among those that `within` picks. */
export function rowsOfMark({ x, y, cellSize }: Scatter, mark: Mark, within: RowFilter[]): RowFilter[] {
  if (mark[3] > 0) return [{ kind: 'rows', rows: [mark[3]] }];
  if (mark[3] < 0 || !cellSize) return within;
  return [
    ...within,
    { kind: 'region', x: cellAround(x, mark[0], cellSize[0]), y: cellAround(y, mark[1], cellSize[1]) },
  ];
}
