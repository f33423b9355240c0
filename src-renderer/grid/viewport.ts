export const rowHeight = 26;

/**
 * Browsers cap an element at about 33 million device pixels, and lose precision well before that.
 * A taller table gets a scroll bar of this height, which stands for the whole of it.
 */
export const tallestContent = 4_000_000;

/** From `start` up to, but not including, `end`. */
export interface Span {
  start: number;
  end: number;
}

/** `rows` in the table, seen through a window `height` pixels tall. An offset is the pixels of table above it. */
export interface Extent {
  rows: number;
  height: number;
}

export const clamp = (value: number, least: number, most: number): number => Math.max(least, Math.min(most, value));

export const contentHeight = (rows: number): number => Math.min(rows * rowHeight, tallestContent);

export const isScaled = (rows: number): boolean => rows * rowHeight > tallestContent;

export const lastOffset = ({ rows, height }: Extent): number => Math.max(0, rows * rowHeight - height);

const lastScrollTop = ({ rows, height }: Extent) => Math.max(0, contentHeight(rows) - height);

export function offsetAt(scrollTop: number, extent: Extent): number {
  if (scrollTop <= 0) return 0;
  // On a zoomed display the browser can stop a fraction of a pixel short of the end.
  if (scrollTop > lastScrollTop(extent) - 1) return lastOffset(extent);
  return Math.round((scrollTop / lastScrollTop(extent)) * lastOffset(extent));
}

export const scrollTopAt = (offset: number, extent: Extent): number =>
  lastOffset(extent) === 0 ? 0 : (offset / lastOffset(extent)) * lastScrollTop(extent);

export const visibleRows = (offset: number, { rows, height }: Extent): Span => ({
  start: Math.min(rows, Math.floor(offset / rowHeight)),
  end: Math.min(rows, Math.ceil((offset + height) / rowHeight)),
});

/** The offset nearest to the given one at which a window of `size` shows `target`, or at least its start. */
export const revealing = (target: Span, offset: number, size: number): number =>
  Math.min(target.start, Math.max(offset, target.end - size));

/** The left edge of each column, and then the right edge of the last. */
export function edgesOf(widths: number[]): number[] {
  const edges = [0];
  for (const width of widths) edges.push(edges.at(-1)! + width);
  return edges;
}

export const columnAt = (x: number, edges: number[]): number =>
  clamp(
    edges.findLastIndex((edge) => edge <= x),
    0,
    edges.length - 2,
  );

export const visibleColumns = (left: number, width: number, edges: number[]): Span =>
  edges.length < 2 ? { start: 0, end: 0 } : { start: columnAt(left, edges), end: columnAt(left + width, edges) + 1 };

export const indexesOf = ({ start, end }: Span): number[] => Array.from({ length: end - start }, (_, i) => start + i);
