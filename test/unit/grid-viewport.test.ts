import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import {
  columnAt,
  contentHeight,
  edgesOf,
  lastOffset,
  offsetAt,
  revealing,
  rowHeight,
  scrollTopAt,
  visibleColumns,
  visibleRows,
} from '../../src-renderer/grid/viewport';

const extents = fc.record({ rows: fc.integer({ min: 0, max: 2e9 }), height: fc.integer({ min: 100, max: 2000 }) });

describe('rows', () => {
  test('a short table scrolls pixel for pixel', () => {
    const extent = { rows: 1000, height: 10 * rowHeight };
    expect(contentHeight(1000)).toBe(1000 * rowHeight);
    expect(offsetAt(777, extent)).toBe(777);
    expect(scrollTopAt(777, extent)).toBeCloseTo(777);
  });

  test('a table that fits the window does not scroll', () => {
    const extent = { rows: 3, height: 500 };
    expect([lastOffset(extent), offsetAt(40, extent), scrollTopAt(0, extent)]).toEqual([0, 0, 0]);
    expect(visibleRows(0, extent)).toEqual({ start: 0, end: 3 });
    expect(visibleRows(0, { rows: 0, height: 500 })).toEqual({ start: 0, end: 0 });
  });

  test('a row that is partly in view counts as visible', () => {
    const extent = { rows: 100, height: 10 * rowHeight };
    expect(visibleRows(2 * rowHeight, extent)).toEqual({ start: 2, end: 12 });
    expect(visibleRows(2 * rowHeight + 1, extent)).toEqual({ start: 2, end: 13 });
  });

  test('the content stays under the height at which browsers cut it off, even on a 4x display', () => {
    expect(contentHeight(2e9) * 4).toBeLessThan(2 ** 25);
  });

  test('the middle of the scroll bar is the middle of ten million rows', () => {
    const extent = { rows: 10_000_000, height: 20 * rowHeight };
    const middle = (contentHeight(extent.rows) - extent.height) / 2;
    expect(visibleRows(offsetAt(middle, extent), extent)).toEqual({ start: 4_999_990, end: 5_000_010 });
  });

  test('the ends of the scroll bar are the first and last rows, even half a pixel short', async () => {
    await fc.assert(
      fc.property(extents, (extent) => {
        const bottom = contentHeight(extent.rows) - extent.height - 0.5;
        expect(visibleRows(offsetAt(0, extent), extent).start).toBe(0);
        expect(visibleRows(offsetAt(bottom, extent), extent).end).toBe(extent.rows);
      }),
    );
  });

  test('every row can be brought wholly into view', async () => {
    await fc.assert(
      fc.property(extents, fc.nat(), fc.nat(), (extent, anyRow, anyOffset) => {
        fc.pre(extent.rows > 0);
        const top = (anyRow % extent.rows) * rowHeight;
        const from = anyOffset % (lastOffset(extent) + 1);
        const offset = revealing({ start: top, end: top + rowHeight }, from, extent.height);
        expect(offset).toBeLessThanOrEqual(Math.min(top, lastOffset(extent)));
        expect(offset + extent.height).toBeGreaterThanOrEqual(top + rowHeight);
      }),
    );
  });
});

describe('revealing', () => {
  test('it moves no further than it must', () => {
    expect(revealing({ start: 150, end: 170 }, 100, 200)).toBe(100);
    expect(revealing({ start: 40, end: 60 }, 100, 200)).toBe(40);
    expect(revealing({ start: 400, end: 420 }, 100, 200)).toBe(220);
  });

  test('it shows the start of something wider than the window', () => {
    expect(revealing({ start: 400, end: 900 }, 100, 200)).toBe(400);
  });
});

describe('columns', () => {
  const edges = edgesOf([100, 50, 200, 80]);

  test('a point belongs to the column that it is in, or else to the nearest', () => {
    expect(edges).toEqual([0, 100, 150, 350, 430]);
    expect([-5, 0, 99, 100, 349, 430, 9999].map((x) => columnAt(x, edges))).toEqual([0, 0, 0, 1, 2, 3, 3]);
  });

  test('only the columns in the window are visible', () => {
    expect(visibleColumns(120, 100, edges)).toEqual({ start: 1, end: 3 });
    expect(visibleColumns(0, 5000, edges)).toEqual({ start: 0, end: 4 });
    expect(visibleColumns(0, 5000, edgesOf([]))).toEqual({ start: 0, end: 0 });
  });
});
