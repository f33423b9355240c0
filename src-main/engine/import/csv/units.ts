import { kindOf } from './cell-kind';
import type { Column } from './header';

const measure =
  '[kcm]?m[23²³]?|[kmµ]?g|t|lbs?|oz|m?l|ft|in|mi|m?s|sec|min|h|hrs?|days?|years?|[kM]?Wh?|pcs|EUR|USD|GBP|CHF';
const unit = new RegExp(`^(?:[([]\\D*[)\\]]|[\\p{Sc}%]|°[CF]?|${measure})(?:/\\p{L}{1,4})?$`, 'iu');
const dateFormat = /^[ymdhs]+([-./: ][ymdhs]+)+$/i;

/** Whether a row only gives units, such as `kg` or `$`, for columns of numbers. Other cells are empty or hold a dash. */
export function isUnitsRow(row: string[], columns: Column[]): boolean {
  const said = row
    .map((cell, index) => ({ text: cell.trim(), kind: columns[index]?.kind }))
    .filter(({ text }, index) => kindOf(text) !== 'blank' && !(index === 0 && /^units?:?$/i.test(text)));
  return (
    said.some(({ kind }) => kind === 'number') &&
    said.every(({ text, kind }) => (kind === 'time' ? dateFormat.test(text) : kind !== 'flag' && unit.test(text)))
  );
}
