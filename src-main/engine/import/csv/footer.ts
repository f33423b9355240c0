import { kindOf } from './cell-kind';
import { judge, type Column } from './header';
import type { Layout } from './layout';
import { countWords, isProse, isSentence } from './prose';
import { countFilled, isBlank, marginOf } from './records';

/**
 * A row that is data if more of the table follows it, and may be a note if none does. One with all of a row's cells
 * and several of them filled can be a note only if it `followsDoubtful` rows.
 */
export function couldBeFooter(cells: string[], layout: Layout, followsDoubtful: boolean): boolean {
  if (cells.length < layout.leastWidth || (countFilled(cells) === 1 && marginOf(cells) <= layout.margin)) return true;
  return (followsDoubtful || cells.length !== layout.width) && isProse(cells);
}

const noteOpening =
  /^\s*([*#]|```|\(?\d+ (rows?|records?)\b|(source|notes?|generated|exported|printed|copyright|confidential|end of)\b|[^:]{1,40}: \S)/i;

/** `column` is the table's first. Text that could be one more of its values is not a note. */
function isNote(cells: string[], column: Column, apart: boolean): boolean {
  const [first = '', ...others] = cells.filter((cell) => !isBlank(cell));
  const values = column.cells.filter((cell) => cell !== first);
  const isUsual = (test: (cell: string) => boolean) => values.filter(test).length > values.length / 3;
  if (isProse(cells)) return !isUsual((cell) => cell.endsWith(':'));
  if (isBlank(first) || kindOf(first) !== 'text') return false;
  if (noteOpening.test(first) && !isUsual((cell) => noteOpening.test(cell))) return true;
  if (others.some((cell) => kindOf(cell) !== 'text')) return false;
  if (column.kind !== 'text') return apart || countWords(first) > 1;
  const isLonger = values.every((cell) => countWords(cell) < countWords(first));
  if (apart) return isLonger || isSentence(first);
  // Right below the rows, "Who Goes There?" or "Lee and Sons Ltd." is as likely a value whose other cells are blank.
  const couldBeName =
    !/ [\p{Ll}\d]\S*[.:] *$/u.test(first) && values.some((cell) => countWords(cell) + 3 >= countWords(first));
  return isSentence(first) && !values.some(isSentence) && (!couldBeName || cells.length === 1);
}

/** Where the notes start among the last rows of a file. They start after any row that is plainly data. */
export function footerStart(
  rows: { cells: string[]; afterEmpty: boolean }[],
  { keepFooter, columns, margin }: Layout,
): number {
  if (keepFooter) return rows.length;
  const column = columns[margin] ?? { kind: 'text', cells: [] };
  const lastData = rows.findLastIndex(
    ({ cells }) => countFilled(cells) > 1 && judge([cells[margin] ?? ''], [column]).values > 0,
  );
  const start = rows.findIndex(
    ({ cells, afterEmpty }, index) =>
      index > lastData &&
      marginOf(cells) <= margin &&
      isNote(cells, column, afterEmpty) &&
      judge([cells[margin] ?? ''], [column]).values === 0,
  );
  return start < 0 ? rows.length : start;
}

export const isLabelledTotal = (cells: string[]): boolean =>
  /^\s*((grand )?totals?|sum|summe|gesamt|totaal|totale)\s*(:\s*)?$/i.test(cells.find((cell) => !isBlank(cell)) ?? '');
