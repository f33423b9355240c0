import { commonest } from './cell-kind';
import { columnsBelow, continuesHeader, isClearlyHeader, isHeader, judge } from './header';
import { isProse, isSplitSentence } from './prose';
import { countFilled, isBlank, marginOf, spanOf, type TextRecord } from './records';

const mostTitleRecords = 60;
/** A colon, a date or a year, which a title often has and a name over a group of columns seldom does. */
const titleMark = /:|\d[./-]\d{1,2}[./-]\d|\D (19|20)\d\d\b/;

/** Such as `name` or `Part_No`, which heads a column and is never a title. */
const isIdentifier = (cell: string) => /^(\p{Ll}|\p{L}+_)[\p{L}\d_]*$/u.test(cell);

/** How many records are titles, notes or empty rows above the table. `width` is how many cells most records have. */
export function countTitleRecords(records: TextRecord[], width: number, skipSpaces: boolean): number {
  const rows = records.map(({ cells }) => cells);
  const filled = rows.map(countFilled);
  const first = Math.max(
    0,
    filled.findIndex((count) => count > 0),
  );
  if (width === 1) return first;
  const span = commonest(rows.filter((cells) => countFilled(cells) > 1).map(spanOf)).item ?? 1;
  const isFullRow = ({ cells }: TextRecord) =>
    cells.length === width && countFilled(cells) > Math.max(2, span / 2) && !isProse(cells);

  /** Whether the record at `index` is more likely the header than each of those `above` it. */
  function outranks(index: number, above: TextRecord[]): boolean {
    const header = rows[index]!;
    const names = filled[index]!;
    const margin = marginOf(header);
    const apart = filled[index - 1] === 0;
    const columns = columnsBelow(rows, index);
    const clear = names > 1 && isClearlyHeader(header, columns);
    const plausible = names > 1 && isHeader(header, columns);
    const unlikeValues = plausible && judge(header, columns).values === 0 && !isProse(header);
    const namesEveryColumn = new Set(header.filter((cell) => !isBlank(cell))).size >= span - margin;

    return above.every(({ cells, repair }) => {
      const count = countFilled(cells);
      const atLeft = marginOf(cells) <= margin;
      if (count === 1 && (atLeft || apart)) {
        // "name" above "Lee, Ann" heads one column, whose cells have a comma in them.
        const overTwo = span - margin === 2 && (cells.length > 1 || !skipSpaces) && !cells.some(isIdentifier);
        const overMore = names > 2 && (span > 2 || cells.length === 1);
        const namesOneOfMany = plausible && names > 3 && cells.length >= names;
        return clear || (apart && names > 1) || namesOneOfMany || (unlikeValues && !repair && (overTwo || overMore));
      }
      // By itself, "Question:,Answer" may be the header of two columns of text.
      const mayBeHeader = above.length === 1 && !apart && count === names && !isSplitSentence(cells);
      if (isProse(cells) && (clear || (unlikeValues && !mayBeHeader))) return true;
      if (cells[0]!.startsWith('#') && cells.length !== width) return plausible;
      // A title in a few cells. Names over groups of columns are spread out, or have repeated names below them.
      if (atLeft && namesEveryColumn && count < names && count <= Math.max(2, names / 2)) {
        const marked = cells.some((cell) => titleMark.test(cell));
        const together = spanOf(cells) - marginOf(cells) === count;
        if (marked ? clear || unlikeValues : together && clear && unlikeValues) return true;
      }
      if (cells.length !== width && header.length === width)
        return clear && (apart || cells.length > width || !continuesHeader(cells, header, columns));
      return apart && count < names && (clear || (plausible && count <= 2)) && spanOf(cells) <= margin + 2;
    });
  }

  let start = first;
  for (let index = first + 1; index < Math.min(records.length, mostTitleRecords); index++) {
    if (filled[index] === 0) continue;
    const above = records.slice(start, index).filter(({ cells }) => countFilled(cells) > 0);
    if (above.length > 1 && above.some(isFullRow)) break;
    if (outranks(index, above)) start = index;
  }
  return start;
}
