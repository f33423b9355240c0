import { setImmediate as yieldToEventLoop } from 'node:timers/promises';

const mostBusyMs = 12;

/** Calls `work` for each item, yielding to the event loop every few milliseconds. */
export async function pacedEach<Item>(
  items: Iterable<Item>,
  signal: AbortSignal | undefined,
  work: (item: Item) => void,
): Promise<void> {
  let since = performance.now();
  for (const item of items) {
    work(item);
    if (performance.now() - since < mostBusyMs) continue;
    await yieldToEventLoop();
    signal?.throwIfAborted();
    since = performance.now();
  }
}

/** Maps items, at the pace of `pacedEach`. */
export async function paced<Item, Result>(
  items: Iterable<Item>,
  signal: AbortSignal | undefined,
  work: (item: Item) => Result,
): Promise<Result[]> {
  const results: Result[] = [];
  await pacedEach(items, signal, (item) => results.push(work(item)));
  return results;
}
