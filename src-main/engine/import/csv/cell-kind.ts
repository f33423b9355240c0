import { datePattern } from '../../values/date';
import { markerPattern } from '../../values/missing';
import { currencyIn, numberPattern } from '../../values/number';

/** A rough kind, good enough to tell a header or a note from data. The profile decides real types. */
export type CellKind = 'blank' | 'number' | 'time' | 'flag' | 'link' | 'text';

const whole = (pattern: string) => new RegExp(`^(?:${pattern})$`, 'i');
const kinds: [CellKind, RegExp][] = [
  ['blank', whole(`${markerPattern}|`)],
  ['time', whole(`${datePattern}|\\d{1,2}:\\d\\d(?::\\d\\d)?`)],
  ['number', whole(`${numberPattern('.', '$')}|${numberPattern(',', '$')}`)],
  ['flag', whole('true|false')],
  ['link', whole('[^\\s@]+@[^\\s@]+\\.\\w+|https?://\\S+')],
];

export function kindOf(cell: string): CellKind {
  if (cell.length > 200) return 'text';
  const currency = currencyIn(cell);
  const text = (currency ? cell.replace(currency, '$$') : cell).trim();
  return kinds.find(([, pattern]) => pattern.test(text))?.[0] ?? 'text';
}

/** The commonest item; of equals, the first seen. */
export function commonest<Item>(items: Item[]): { item: Item | undefined; share: number } {
  const [largest = []] = [...Map.groupBy(items, (item) => item).values()].sort((a, b) => b.length - a.length);
  return { item: largest[0], share: largest.length / (items.length || 1) };
}

/** True of all of them but a few strays: one, or a tenth. */
export function mostly<Item>(items: Item[], test: (item: Item) => boolean): boolean {
  const strays = items.filter((item) => !test(item)).length;
  return strays <= (items.length > 3 ? Math.max(1, items.length / 10) : 0);
}
