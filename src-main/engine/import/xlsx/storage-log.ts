import type { StoredTypes } from '@shared/import/import';
import { countStored, noStoredCells, type Storage } from '../stored-types';

/** How each cell of a sheet is stored, kept until it is known which of its rows are the table's. */
export class StorageLog {
  /** Runs of rows that are stored alike. */
  private readonly runs: { first: number; last: number; cells: string }[] = [];

  add(row: number, stored: ({ storage: Storage } | undefined)[]): void {
    const cells = stored.map((cell) => cell?.storage[0] ?? 'o').join('');
    const run = this.runs.at(-1);
    if (run?.cells === cells && run.last === row - 1) run.last = row;
    else this.runs.push({ first: row, last: row, cells });
  }

  count(width: number, isData: (row: number) => boolean): StoredTypes[] {
    const columns = Array.from({ length: width }, noStoredCells);
    for (const { first, last, cells } of this.runs) {
      let rows = 0;
      for (let row = first; row <= last; row++) if (isData(row)) rows++;
      for (let index = 0; index < Math.min(width, cells.length); index++)
        countStored(columns[index]!, cells[index] === 'n' ? 'number' : cells[index] === 't' ? 'text' : 'other', rows);
    }
    return columns;
  }
}
