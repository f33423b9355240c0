import { format as formatNumber } from 'numfmt';
import type { Storage } from '../stored-types';
import { builtInFormat, type NumberFormat } from './number-format';
import { serialText } from './serial-time';
import { unescapeText, type Workbook } from './workbook';

/** A cell as the XML of its sheet gives it. */
export interface StoredCell {
  type: string;
  style: number;
  value: string;
  isFormula: boolean;
}

export interface CellText {
  text: string;
  storage: Storage;
}

const general = builtInFormat(0);

/**
 * A number in plain digits. A spreadsheet shows 15 of the 17 that it stores, since arithmetic leaves noise in the rest.
 * A constant keeps all 17, unless it is a short number with such noise, as a pasted result is.
 */
function numberText({ value: stored, isFormula }: StoredCell): string {
  if (/^-?\d+$/.test(stored)) return stored;
  const exact = Number(stored);
  const shown = stored.length <= 15 || Number.isSafeInteger(exact) ? exact : Number(exact.toPrecision(15));
  const value = shown === exact || isFormula || shown === Number(exact.toPrecision(12)) ? shown : exact;
  const shortest = String(value);
  return /e\+[23]\d$/.test(shortest) ? value.toLocaleString('en-US', { useGrouping: false }) : shortest;
}

function numberCell(cell: StoredCell, { kind, code, showsTime }: NumberFormat, from1904: boolean): CellText {
  const value = Number(cell.value);
  if (!Number.isFinite(value) || cell.value.trim() === '') return { text: cell.value, storage: 'other' };
  if (kind === 'code' && Number.isInteger(value) && value >= 0 && value < 1e15) {
    const text = formatNumber(code, value, { nbsp: false }).trim();
    if (/\d/.test(text)) return { text, storage: 'text' };
  }
  const time = kind === 'number' || kind === 'code' ? undefined : serialText(value, kind, from1904);
  if (time) return { text: showsTime ? time : time.replace(/T00:00:00$/, ''), storage: 'other' };
  return { text: numberText(cell), storage: 'number' };
}

/** The text of a cell that holds something. Dates come as ISO, whatever the sheet shows. */
export function cellText(cell: StoredCell, { strings, formats, from1904 }: Workbook): CellText {
  const { type, style, value } = cell;
  if (type === 'n') return numberCell(cell, formats[style] ?? general, from1904);
  if (type === 'b') return { text: value === '1' || value === 'true' ? 'TRUE' : 'FALSE', storage: 'other' };
  if (type === 'd') return { text: value.replace(/T00:00:00(\.0+)?Z?$/, ''), storage: 'other' };
  const text = type === 's' ? (strings[Number(value)] ?? '') : unescapeText(value);
  return { text, storage: type === 'e' || text.trim() === '' ? 'other' : 'text' };
}
