import type { Column } from './header';

const measure =
  '[kcmµn]?m[23²³]?|[kmµ]?g|t|[km]?V|mA|[hkM]?Pa|m?bar|psi|[kMG]?Hz|pp[mb]|rpm|dB|kcal|kJ|ha|mph|lbs?|oz|m?l|ft|in|mi|m?s|sec|min|h|hrs?|days?|years?|[kM]?Wh?|pcs|EUR|USD|GBP|CHF';
const unit = new RegExp(`^(?:[([]\\D*[)\\]]|[\\p{Sc}%]|°[CF]?|${measure})(?:/\\p{L}{1,4})?$`, 'iu');
const dateFormat = /^[ymdhs]+([-./: ][ymdhs]+)+$/i;
const dashes = /^[-–—=]+$/;
const underline = /^[-=]{3,}$/;

/**
 * Whether a row holds only units, such as `kg` or `$`, and dashes. A dash over a column of numbers is a missing value,
 * as in `EUR,-`, so one such column must have a unit or an underline.
 */
export function isUnitsRow(row: string[], columns: Column[]): boolean {
  const filled = row
    .map((cell, index) => ({ text: cell.trim(), kind: columns[index]?.kind }))
    .filter(({ text }, index) => text !== '' && !(index === 0 && /^units?:?$/i.test(text)));
  return (
    filled.some(({ text, kind }) => kind === 'number' && (underline.test(text) || !dashes.test(text))) &&
    filled.every(({ text, kind }) => dashes.test(text) || (kind === 'time' ? dateFormat : unit).test(text))
  );
}
