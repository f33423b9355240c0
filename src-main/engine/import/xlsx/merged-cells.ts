import type { SheetCell, SheetRow } from './sheet-rows';
import type { Merge } from './survey';

/** Repeats the value of merged cells in each row that they span. A row with nothing of its own stays empty. */
export class MergedCells {
  countFilled = 0;
  private next = 0;
  private readonly open = new Map<number, { cell: SheetCell; bottom: number }>();

  constructor(private readonly merges: Merge[]) {}

  /** Takes the rows in order. */
  fill({ number, cells }: SheetRow): void {
    if (this.open.size === 0 && (this.merges[this.next]?.top ?? Infinity) > number) return;
    const own = new Map(cells.map((cell) => [cell.column, cell]));
    for (const [column, { cell, bottom }] of this.open) {
      if (bottom < number) this.open.delete(column);
      else if (!own.has(column)) {
        cells.push(cell);
        this.countFilled++;
      }
    }
    for (let merge; (merge = this.merges[this.next]) && merge.top <= number; this.next++) {
      const cell = merge.top === number && own.get(merge.column);
      if (cell) this.open.set(merge.column, { cell, bottom: merge.bottom });
    }
  }
}
