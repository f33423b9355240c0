import { innermostArray } from '@shared/pipelines/record-schema';
import type { JsonRecord } from './read';

/** The names and indexes that lead to one value of a record. */
export type Place = (string | number)[];

const everyItem = '[]';
export const keysOf = (path: string): string[] => path.match(/\[]|[^.[\]]+/g) ?? [];

export const valueAt = (record: unknown, place: Place): unknown =>
  place.reduce<unknown>(
    (holder, key) => (holder && Object.hasOwn(holder, key) ? (holder as JsonRecord)[key] : undefined),
    record,
  );

/** Numbers are shared, since nothing changes them; `structuredClone` would strip their class. */
export function copyOf<Value>(value: Value): Value {
  if (Array.isArray(value)) return value.map(copyOf) as Value;
  if (!value || Object.getPrototypeOf(value) !== Object.prototype) return value;
  return Object.fromEntries(Object.entries(value).map(([name, inner]) => [name, copyOf(inner)])) as Value;
}

/** Makes the objects on the way that the record lacks. */
export function setAt(record: JsonRecord, place: Place, value: unknown): void {
  let holder = record;
  for (const key of place.slice(0, -1)) holder = (valueAt(holder, [key]) ?? (holder[key] = {})) as JsonRecord;
  holder[place.at(-1)!] = value;
}

export const pathOf = (place: Place): string =>
  place.map((key, depth) => (typeof key === 'number' ? `[${key}]` : depth > 0 ? `.${key}` : key)).join('');

/** Gives the rows that some paths make of a record: one, or one for each item of the array that they look into. */
export function rowFinder(paths: string[]): (record: JsonRecord) => Place[][] {
  const [array, fields] = [keysOf(innermostArray(paths)), paths.map(keysOf)];
  return (record) => {
    let items: Place[] = [[]];
    for (const key of array) {
      items = items.flatMap((place): Place[] =>
        key === everyItem
          ? ((valueAt(record, place) ?? []) as unknown[]).map((_, index) => [...place, index])
          : [[...place, key]],
      );
    }
    return items.map((item) =>
      fields.map((keys) => keys.map((key, depth) => (key === everyItem ? item[depth]! : key))),
    );
  };
}
