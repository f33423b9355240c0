import { columnOf, sheetRows, type OpenSheet } from './sheet-rows';

/** Merged cells that span several rows. Their value lies in `column` of the `top` row. */
export interface Merge {
  column: number;
  top: number;
  bottom: number;
}

/** What must be known of a sheet before its rows are read. */
export interface Survey {
  /** In the order of their top rows. */
  merges: Merge[];
  /** Its formulas hold a 0 in place of a result. */
  hasPlaceholders: boolean;
}

const formulasJudged = 10_000;
const mergeTag = /<(?:\w+:)?mergeCell\s[^<>]*?ref\s*=\s*["']([a-z]+)(\d+):[a-z]+(\d+)/gi;
const formulaTag = /<(?:\w+:)?f[\s>/]/;

/** A library that cannot calculate, such as XlsxWriter, stores 0 for every formula and asks to be calculated on loading. */
async function allResultsAreZero(sheet: OpenSheet): Promise<boolean> {
  let [count, zeros] = [0, true];
  const keepsResult = (result = '0') => {
    count++;
    return (zeros &&= result === '0');
  };
  const batches = sheetRows(sheet, { keepsResult });
  while (zeros && count < formulasJudged && !(await batches.next()).done);
  await batches.return(undefined);
  return zeros;
}

/** Merges are listed after the last row. Searching the text for them takes a small part of the time that parsing would. */
export async function survey(sheet: OpenSheet): Promise<Survey> {
  const merges: Merge[] = [];
  let [unfinished, hasFormulas] = ['', false];
  for await (const piece of sheet.archive.text(sheet.part)) {
    const text = unfinished + piece;
    const end = Math.max(text.lastIndexOf('<'), text.length - 1000);
    const tags = text.slice(0, end);
    unfinished = text.slice(end);
    hasFormulas ||= sheet.workbook.calculatesOnLoad && formulaTag.test(tags);
    if (!tags.includes('mergeCell')) continue;
    for (const [, column, top, bottom] of tags.matchAll(mergeTag))
      if (top !== bottom) merges.push({ column: columnOf(column!), top: Number(top), bottom: Number(bottom) });
  }
  return {
    merges: merges.sort((a, b) => a.top - b.top),
    hasPlaceholders: hasFormulas && (await allResultsAreZero(sheet)),
  };
}
