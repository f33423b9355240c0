import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { scatterOf } from '../../src-main/engine/statistics/scatter';
import { rowsOfMark } from '../../src-renderer/relations/marks';
import { markerOf } from '../../src-shared/charts/markers';
import { palettes } from '../../src-shared/charts/palette';

test('a mark opens exactly the rows that it stands for, even where values lie on the edges of cells', async () => {
  const steps = fc.constantFrom(1, 0.1, 0.01, 86_400_000);
  await fc.assert(
    fc.property(steps, fc.constantFrom(1, 17, 161, 321), fc.integer({ min: -200, max: 200 }), (step, kinds, from) => {
      const plotted = (column, at) => ({
        axis: { column, name: 'n', type: 'number' },
        values: Float64Array.from({ length: 6000 }, (_, row) => at(row)),
      });
      const [x, y] = [plotted(0, (row) => (from + (row % kinds)) * step), plotted(1, (row) => (row % 2) * step)];
      const scatter = scatterOf(x, y, 1);
      const inside = ({ min, max }, value) => value >= min && value <= max;
      const opened = scatter.cells.map(([atX, atY, count]) => {
        const [region] = rowsOfMark(scatter, [atX, atY, count, 0, 0], []);
        return x.values.filter((value, row) => inside(region.x, value) && inside(region.y, y.values[row])).length;
      });
      expect(opened).toEqual(scatter.cells.map((cell) => cell[2]));
      expect(opened.reduce((sum, count) => sum + count)).toBe(6000);
    }),
    { seed: 1, numRuns: 20 },
  );
});

test.each(Object.entries(palettes))('no two of 25 clusters have the same marker in the %s theme', (_, palette) => {
  expect(new Set(Array.from({ length: 25 }, (_, cluster) => JSON.stringify(markerOf(cluster, palette)))).size).toBe(25);
});
