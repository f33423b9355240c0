import type { Progress } from '../../sql/session';
import type { Archive, XmlListener } from './archive';
import { cellText, type CellText, type StoredCell } from './cell-text';
import type { Sheet, Workbook } from './workbook';

export interface SheetCell extends CellText {
  /** Counted from 0. */
  column: number;
}

export interface SheetRow {
  /** Counted from 1. */
  number: number;
  /** Only those that hold something. */
  cells: SheetCell[];
}

export interface OpenSheet extends Sheet {
  archive: Archive;
  workbook: Workbook;
}

interface Reading {
  progress?: Progress;
  /** Is given each formula's stored result, which is `undefined` if it has none, and says whether to keep it. */
  keepsResult?: (result: string | undefined) => boolean;
}

const most = { rows: 2 ** 20, columns: 2 ** 14 };

/** The column of a reference such as `AB12`. */
export function columnOf(reference: string): number {
  let number = 0;
  for (const letter of /[a-z]*/i.exec(reference)![0]) number = number * 26 + parseInt(letter, 36) - 9;
  return number - 1;
}

/** The rows of a sheet that hold something, a batch at a time. */
export async function* sheetRows(
  { archive, workbook, part }: OpenSheet,
  { progress, keepsResult }: Reading = {},
): AsyncGenerator<SheetRow[]> {
  const rows: SheetRow[] = [];
  let row: SheetRow = { number: 0, cells: [] };
  let cell: StoredCell = { type: 'n', style: 0, value: '', isFormula: false };
  let [column, lastNumber, inValue, hasValue, phonetic] = [-1, 0, false, false, false];

  function endCell() {
    // Only a formula that gives text can have an empty result.
    const result = cell.value !== '' || (hasValue && cell.type !== 'n') ? cell.value : undefined;
    if ((cell.isFormula && keepsResult?.(result) === false) || !result) return;
    if (column < 0 || column >= most.columns) throw new Error('A cell lies outside the sheet.');
    const { text, storage } = cellText(cell, workbook);
    if (text !== '') row.cells.push({ column, text, storage });
  }

  function endRow() {
    // A row that is out of order is put after the one before.
    lastNumber = row.number = Math.max(row.number, lastNumber + 1);
    if (!(row.number <= most.rows)) throw new Error('A row lies outside the sheet.');
    rows.push(row);
  }

  const listener: XmlListener = {
    open(name, { r, t = 'n', s }) {
      if (name === 'row') [row, column] = [{ number: r ? Number(r) : row.number + 1, cells: [] }, -1];
      else if (name === 'c') {
        cell = { type: t, style: Number(s ?? 0), value: '', isFormula: false };
        column = r ? columnOf(r) : column + 1;
        hasValue = false;
      } else if (name === 'f') cell.isFormula = true;
      else if (name === 'rPh') phonetic = true;
      inValue = name === 'v' || (name === 't' && !phonetic);
      hasValue ||= inValue;
    },
    text: (piece) => inValue && (cell.value += piece),
    close(name) {
      inValue = false;
      if (name === 'c') endCell();
      else if (name === 'rPh') phonetic = false;
      else if (name === 'row' && row.cells.length > 0) endRow();
    },
  };
  const pieces = archive.scan(part, listener, progress);
  try {
    while (!(await pieces.next()).done) yield rows.splice(0);
  } finally {
    await pieces.return(undefined);
  }
}

export async function firstRows(sheet: OpenSheet, count: number): Promise<SheetRow[]> {
  const rows: SheetRow[] = [];
  for await (const batch of sheetRows(sheet)) if (rows.push(...batch) >= count) break;
  return rows.slice(0, count);
}
