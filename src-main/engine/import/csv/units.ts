import type { Column } from './header';

const measure =
  '[kcm]?m[23²³]?|[kmµ]?g|t|lbs?|oz|m?l|ft|in|mi|m?s|sec|min|h|hrs?|days?|years?|[kM]?Wh?|pcs|EUR|USD|GBP|CHF';
const unit = new RegExp(`^(?:[([]\\D*[)\\]]|[\\p{Sc}%]|°[CF]?|${measure})(?:/\\p{L}{1,4})?$`, 'iu');
const dateFormat = /^[ymdhs]+([-./: ][ymdhs]+)+$/i;
const dashes = /^[-–—=]+$/;

/** Whether a row holds only units, such as `kg` or `$`, and dashes, with at least one over a column of numbers. */
export function isUnitsRow(row: string[], columns: Column[]): boolean {
  const filled = row
    .map((cell, index) => ({ text: cell.trim(), kind: columns[index]?.kind }))
    .filter(({ text }, index) => text !== '' && !(index === 0 && /^units?:?$/i.test(text)));
  return (
    filled.some(({ kind }) => kind === 'number') &&
    filled.every(({ text, kind }) => dashes.test(text) || (kind === 'time' ? dateFormat : unit).test(text))
  );
}
