import { AssayError } from '@shared/errors';
import type { Source } from '../format';
import { emptyFile } from '../refusals';
import { firstRows, type OpenSheet } from './sheet-rows';

const namesOf = (sheets: OpenSheet[]) => sheets.map(({ name }) => name).join(', ');

export function emptySheet(sheet: string, sheets: string[], fileName: string): AssayError {
  const others = sheets.filter((name) => name !== sheet);
  const choice = others.length > 0 ? ` The workbook also has: ${others.join(', ')}.` : '';
  return new AssayError('empty_file', `The sheet "${sheet}" of ${fileName} is empty.${choice}`);
}

/** The one asked for, or else the first visible sheet that holds a table rather than a few words. */
export async function chooseSheet(sheets: OpenSheet[], { settings, fileName }: Source): Promise<OpenSheet> {
  if (settings.sheet !== undefined) {
    const sheet = sheets.find(({ name }) => name === settings.sheet);
    if (sheet) return sheet;
    throw new AssayError('invalid_input', `${fileName} has no sheet "${settings.sheet}". It has: ${namesOf(sheets)}.`);
  }
  let firstFilled: OpenSheet | undefined;
  for (const sheet of sheets.filter(({ hidden }) => !hidden)) {
    const rows = await firstRows(sheet, 21);
    if (rows.length > 20 || rows.filter(({ cells }) => cells.length > 1).length > 1) return sheet;
    if (rows.length > 0) firstFilled ??= sheet;
  }
  if (firstFilled) return firstFilled;
  const hidden = sheets.filter((sheet) => sheet.hidden);
  if (hidden.length === 0) throw emptyFile(fileName);
  throw new AssayError(
    'empty_file',
    `The visible sheets of ${fileName} are empty. It has hidden ones: ${namesOf(hidden)}.`,
  );
}
