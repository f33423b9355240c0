import { setImmediate as breathe } from 'node:timers/promises';

/** Calls `work` for each item, giving up the event loop every few milliseconds. */
export async function paced<Item>(
  items: Iterable<Item>,
  signal: AbortSignal | undefined,
  work: (item: Item) => void,
): Promise<void> {
  let since = performance.now();
  for (const item of items) {
    work(item);
    if (performance.now() - since < 15) continue;
    await breathe();
    signal?.throwIfAborted();
    since = performance.now();
  }
}
