import { checkWidth } from '../refusals';
import type { SheetCell, SheetRow } from './sheet-rows';

/** More empty columns than this, side by side, are no part of a table. */
const widestGap = 25;

/** Says where a sheet's columns go in the table, so that a stray cell far to the right adds one column, not thousands. */
export class ColumnPlaces {
  /** The width of the table, as its first rows show it. */
  readonly width: number;
  private readonly places = new Map<number, number>();
  private rightmost = -1;

  constructor(
    head: SheetRow[],
    private readonly fileName: string,
  ) {
    const cells = head.flatMap((row) => row.cells).sort((a, b) => a.column - b.column);
    const top = head.find((row) => row.cells.length > 1)?.cells ?? cells;
    // A lone distant cell below the top row makes its row a long one, and the table no wider.
    const isStray = (cell: SheetCell, index: number) =>
      cell.column - (cells[index - 1]?.column ?? cell.column) - 1 > widestGap &&
      (cells[index + 1]?.column ?? Infinity) - cell.column - 1 > widestGap &&
      !top.includes(cell);
    for (const [index, cell] of cells.entries()) if (!isStray(cell, index)) this.placeOf(cell);
    this.width = Math.max(1, this.places.size);
  }

  get countLeftOut(): number {
    return this.rightmost + 1 - this.places.size;
  }

  /** The cells of a row, each at its place. */
  arrange({ cells }: SheetRow): (SheetCell | undefined)[] {
    const arranged = new Array<SheetCell | undefined>(this.width).fill(undefined);
    for (const cell of cells) {
      const place = this.placeOf(cell);
      if (place === undefined) continue;
      while (arranged.length < place) arranged.push(undefined);
      arranged[place] = cell;
    }
    return arranged;
  }

  /** Spaces alone, far from the table, get no place. */
  private placeOf({ column, text }: SheetCell): number | undefined {
    const { places } = this;
    const known = places.get(column);
    if (known !== undefined) return known;
    let first = column;
    while (first > 0 && !places.has(first - 1) && column - first <= widestGap) first--;
    const isFar = column - first > widestGap;
    if (isFar && text.trim() === '') return undefined;
    for (let next = isFar ? column : first; next <= column; next++) places.set(next, places.size);
    checkWidth(places.size, this.fileName);
    this.rightmost = Math.max(this.rightmost, column);
    return places.size - 1;
  }
}
