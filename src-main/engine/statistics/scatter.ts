import type { Axis, Scatter } from '@shared/relations/relations';

const mostPoints = 5000;
const [gridWidth, gridHeight] = [160, 120];

export interface Plotted {
  axis: Axis;
  /** NaN stands for no value. */
  values: Float64Array;
}

function axisOver({ axis, values }: Plotted, drawn: Int32Array): Scatter['x'] {
  let min = values[drawn[0]!] ?? 0;
  let max = min;
  for (let index = 0; index < drawn.length; index++) {
    const value = values[drawn[index]!]!;
    if (value < min) min = value;
    if (value > max) max = value;
  }
  return { ...axis, min, max };
}

/** The places at which every one of the columns has a value. */
export function completeRows(columns: Float64Array[]): Int32Array {
  const rows = new Int32Array(columns[0]!.length);
  let count = 0;
  for (let row = 0; row < rows.length; row++) {
    let column = 0;
    while (column < columns.length && !Number.isNaN(columns[column]![row])) column++;
    if (column === columns.length) rows[count++] = row;
  }
  return rows.subarray(0, count);
}

/** `firstRow` is the number of the row at place 0. `drawn` is the places to draw, and `groups` has a group for each. */
export function scatterOf(
  across: Plotted,
  up: Plotted,
  firstRow: number,
  drawn = completeRows([across.values, up.values]),
  groups: Uint8Array = new Uint8Array(drawn.length),
  countGroups = 1,
): Scatter {
  const [x, y] = [axisOver(across, drawn), axisOver(up, drawn)];
  const [xs, ys] = [across.values, up.values];
  const point = (index: number): Scatter['points'][number] => {
    const place = drawn[index]!;
    return [xs[place]!, ys[place]!, firstRow + place, groups[index]!];
  };
  if (drawn.length <= mostPoints)
    return { x, y, points: Array.from(drawn, (_, index) => point(index)), cells: [], cellSize: null };

  const width = x.max / gridWidth - x.min / gridWidth || 1;
  const height = y.max / gridHeight - y.min / gridHeight || 1;
  const size = countGroups * gridWidth * gridHeight;
  const [counts, lasts] = [new Int32Array(size), new Int32Array(size)];
  const [meanXs, meanYs] = [new Float64Array(size), new Float64Array(size)];
  for (let index = 0; index < drawn.length; index++) {
    const atX = xs[drawn[index]!]!;
    const atY = ys[drawn[index]!]!;
    const column = Math.min(gridWidth - 1, Math.floor((atX - x.min) / width));
    const line = Math.min(gridHeight - 1, Math.floor((atY - y.min) / height));
    const cell = (groups[index]! * gridHeight + line) * gridWidth + column;
    const count = ++counts[cell]!;
    meanXs[cell]! += (atX - meanXs[cell]!) / count;
    meanYs[cell]! += (atY - meanYs[cell]!) / count;
    lasts[cell] = index;
  }
  const scatter: Scatter = { x, y, points: [], cells: [], cellSize: [width, height] };
  counts.forEach((count, cell) => {
    if (count === 1) scatter.points.push(point(lasts[cell]!));
    else if (count > 1) scatter.cells.push([meanXs[cell]!, meanYs[cell]!, count, groups[lasts[cell]!]!]);
  });
  return scatter;
}
