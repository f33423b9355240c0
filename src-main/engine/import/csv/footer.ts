import { kindOf } from './cell-kind';
import type { Layout } from './layout';
import { isBlank } from './records';

/** A row that is data if more of the table follows it, and may be a note if none does. */
export function couldBeFooter(cells: string[], layout: Layout): boolean {
  if (layout.width === 1) return cells.every(isBlank);
  return cells.length < layout.leastWidth || cells.slice(1).every(isBlank);
}

const noteOpening =
  /^\s*([*#]|```|\(?\d+ (rows?|records?)\b|(source|notes?|generated|exported|printed|copyright|confidential|end of)\b|[^:]{1,40}: \S)/i;

/** Where the notes start among the last rows of a file. */
export function footerStart(rows: string[][], layout: Layout): number {
  if (layout.keepFooter) return rows.length;
  const start = rows.findIndex(([first = '', ...others], index) => {
    if (isBlank(first) || kindOf(first) !== 'text') return false;
    const apart = rows[index - 1]?.every(isBlank) ?? false;
    const prose = others.every((cell) => kindOf(cell) === 'text' || isBlank(cell));
    return noteOpening.test(first) || (prose && (apart || (layout.firstColumnTyped && first.trim().includes(' '))));
  });
  return start < 0 ? rows.length : start;
}

export const isLabelledTotal = (cells: string[]): boolean =>
  /^\s*((grand )?totals?|sum|summe|gesamt|totaal|totale)\s*:?\s*$/i.test(cells.find((cell) => !isBlank(cell)) ?? '');
