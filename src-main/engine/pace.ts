import { setImmediate as breathe } from 'node:timers/promises';

/** Maps items with `work`, giving up the event loop every few milliseconds. */
export async function paced<Item, Result>(
  items: Iterable<Item>,
  signal: AbortSignal | undefined,
  work: (item: Item) => Result,
): Promise<Result[]> {
  const results: Result[] = [];
  let since = performance.now();
  for (const item of items) {
    results.push(work(item));
    if (performance.now() - since < 15) continue;
    await breathe();
    signal?.throwIfAborted();
    since = performance.now();
  }
  return results;
}
