import { phraseOf } from '../../facts/names';
import { flatten } from './flatten';
import { DocumentSplitter } from './splitter';
import { rowsKey } from './survey';

const pagingKey = /\b(pages?|paging|pagination|offset|cursor|next|previous|prev|has more|start at)\b/;
/** These may stand beside a page's records, but beside an order's items too. */
const envelopeKey = /^(total|count|limit|meta|metadata|links|status|success|ok|object|kind|url|odata)\b/;

/** The records of a value that is a list of nothing but objects, and so a page of a table rather than a row. */
export function recordsOfPage(text: string, fileName: string): string[] | undefined {
  if (!/^\s*\[\s*[{\]]/.test(text) || !text.trimEnd().endsWith(']')) return undefined;
  const splitter = new DocumentSplitter(fileName, text.indexOf('[') + 1, 1);
  const records = splitter.write(text, false).map((record) => record.text);
  const isWhole = splitter.surroundings.trim() === '[…]';
  return isWhole && records.every((record) => record.startsWith('{')) ? records : undefined;
}

/** The records of an object that holds one list of objects, and otherwise only says which page that is. */
export function recordsOfWrappedPage(text: string, where: string): string[] | undefined {
  const members = (flatten(text, where) ?? []).map(([path, value]) => ({ key: phraseOf(path), value }));
  const [list, ...more] = members.filter(({ key }) => !pagingKey.test(key) && !envelopeKey.test(key));
  if (!list || more.length > 0) return undefined;
  const isPage = rowsKey.test(list.key) || members.some(({ key }) => pagingKey.test(key));
  return isPage ? recordsOfPage(list.value, where) : undefined;
}
