/** Matching a column's name with a table's, to find foreign keys. */

import { keyWord, wordsOf } from '../facts/names';

const irregular = new Map([
  ['people', 'person'],
  ['children', 'child'],
]);

/** The same for a word and its plural, though not always a word itself. */
const stemOf = (word: string) =>
  (irregular.get(word) ?? word)
    .replace(/s$/, '')
    .replace(/(?<=[sxzhio])e$/, '')
    .replace(/s+$/, '')
    .replace(/y$/, 'i');

/** What a name is about, as stems: `CustomerID`, `customerid` and `tbl_customers` are all about customers. */
export const stemsOf = (name: string): string[] =>
  wordsOf(name)
    .filter((word) => !keyWord.test(word) && !/^(tbl|dim|fact|stg|raw|dbo|public)$/.test(word))
    .map((word) => stemOf(word.replace(/(?<=.{3})(id|key)$/, '')));

/** A column's name without the letters that mark every column of its table, as in `o_orderkey` and `o_custkey`. */
export function withoutPrefix(name: string, all: { name: string }[]): string {
  const prefix = /^\p{L}{1,3}_/u.exec(name)?.[0];
  return prefix && all.length > 1 && all.every((each) => each.name.startsWith(prefix))
    ? name.slice(prefix.length)
    : name;
}

/** Whether `ship_to_address` ends with `address`, or `shiptoaddress` does. `border` does not end with `order`. */
export function endsWith(stems: string[], ending: string): boolean {
  if (ending === '') return false;
  if (stems.some((_, from) => stems.slice(from).join('') === ending)) return true;
  return stems.length === 1 && stems[0]!.endsWith(ending) && stems[0]!.length >= ending.length + 4;
}

/** Whether `cust` or `dept` is short for `customer` or `department`, or `item` for `order_item`. */
export function isShortFor(short: string, stems: string[]): boolean {
  if (stems.length > 1) return stems.at(-1) === short;
  const [word = ''] = stems;
  return (
    short.length >= 3 &&
    word.length >= short.length + 3 &&
    (word.startsWith(short) || (word.startsWith(short.slice(0, -1)) && word.endsWith(short.at(-1)!)))
  );
}
