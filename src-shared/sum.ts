export function sum(numbers: Iterable<number>): number;
export function sum<Item>(items: Iterable<Item>, numberOf: (item: Item) => number): number;
export function sum(items: Iterable<unknown>, numberOf: (item: unknown) => number = Number): number {
  let total = 0;
  for (const item of items) total += numberOf(item);
  return total;
}

export const totalCount = (counted: { count: number }[]): number => sum(counted, ({ count }) => count);
