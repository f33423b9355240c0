import { stat } from 'node:fs/promises';
import { limits } from '@shared/limits';
import { counted } from '@shared/wording';
import { detectLayout } from '../csv/layout';
import type { Source } from '../format';
import { checkExpansion } from '../refusals';
import { formatRow, standardPunctuation } from '../regular-file';
import { ColumnPlaces } from './column-places';
import { MergedCells } from './merged-cells';
import { firstRows, sheetRows, type OpenSheet, type SheetCell, type SheetRow } from './sheet-rows';
import type { StorageLog } from './storage-log';
import { survey, type Merge } from './survey';

/** The settings under which the text of a sheet is read. */
export const asWritten = {
  encoding: 'UTF-8',
  delimiter: ',',
  quote: '"',
  escape: 'doubled',
  skipSpaces: false,
} as const;

/** This many first rows give the width of the table. */
const rowsMeasured = 300;
const pieceLength = 2 ** 20;

/** A row's line, after an empty one for each row since the `previous`. */
const linesOf = (previous: number, number: number, texts: string[]) =>
  '\n'.repeat(number - previous - 1) + formatRow(texts, standardPunctuation);

const textsOf = (cells: (SheetCell | undefined)[]) => cells.map((cell) => cell?.text ?? '');

/** At least the length of a row's line. */
const lengthOf = ({ cells }: SheetRow, width: number) => cells.reduce((sum, { text }) => sum + text.length, 3 * width);

/** A title or a column's name that is merged over two rows is not to be repeated. */
function belowHeader(merges: Merge[], head: SheetRow[], places: ColumnPlaces, source: Source): Merge[] {
  if (merges.length === 0) return merges;
  const lines = head.map((row, index) => {
    const starts = textsOf(places.arrange(row)).map((text) => text.slice(0, 250));
    return linesOf(head[index - 1]?.number ?? 0, row.number, starts);
  });
  const settings = { ...source.settings, ...asWritten };
  const { skipLines, headerRows } = detectLayout(lines.join(''), settings, source.fileName, true);
  return merges.filter(({ top }) => top > skipLines + headerRows);
}

/** Many cells can share one long text. Counting first refuses such a workbook without writing a gigabyte of it. */
async function checkLength(sheet: OpenSheet, merges: Merge[], width: number, packed: number, fileName: string) {
  const merged = new MergedCells(merges);
  let length = 0;
  for await (const batch of sheetRows(sheet))
    for (const row of batch) {
      merged.fill(row);
      checkExpansion(packed, (length += lengthOf(row, width)), fileName);
    }
}

/** A sheet as delimited text, with one line for each of its rows. */
export async function* sheetText(sheet: OpenSheet, source: Source, log?: StorageLog): AsyncGenerator<string> {
  const { fileName, notes, progress, rowLimit = Infinity } = source;
  const { size } = await stat(source.path);
  const head = await firstRows(sheet, rowsMeasured);
  const places = new ColumnPlaces(head, fileName);
  const found = await survey(sheet);
  const merges = belowHeader(found.merges, head, places, source);
  const merged = new MergedCells(merges);
  let [previous, count, length, uncalculated] = [0, 0, 0, 0];
  let [piece, isMeasured] = ['', false];
  const keepsResult = (result: string | undefined) => {
    const isCalculated = result !== undefined && !(found.hasPlaceholders && result === '0');
    if (!isCalculated) uncalculated++;
    return isCalculated;
  };

  for await (const batch of sheetRows(sheet, { progress, keepsResult })) {
    for (const row of batch) {
      merged.fill(row);
      if (!isMeasured && (length += lengthOf(row, places.width)) > size * limits.expansion.ratio) {
        await checkLength(sheet, merges, places.width, size, fileName);
        isMeasured = true;
      }
      const cells = places.arrange(row);
      log?.add(row.number, cells);
      piece += linesOf(previous, row.number, textsOf(cells));
      previous = row.number;
      if (piece.length < pieceLength) continue;
      yield piece;
      piece = '';
    }
    if ((count += batch.length) > rowLimit + rowsMeasured) break;
  }
  yield piece;

  const [{ countFilled }, { countLeftOut }] = [merged, places];
  if (countFilled > 0)
    notes.add('merged', `Filled ${counted(countFilled, 'cell')} with the value of the merged cell above.`, countFilled);
  if (countLeftOut > 0)
    notes.add('gap', `Left out ${counted(countLeftOut, 'empty column')} before a distant cell.`, countLeftOut);
  if (uncalculated > 0)
    notes.add(
      'uncalculated',
      `Found ${counted(uncalculated, 'formula')} that ${uncalculated === 1 ? 'was' : 'were'} never calculated, read as empty. Open the workbook in a spreadsheet, recalculate it and save it.`,
      uncalculated,
    );
}
