import pMap from 'p-map';
import type { Progress } from './sql/session';

/** Maps a few items at once. A failure starts no more, and waits for those under way, whose tables are still in use. */
export async function inParallel<Item, Result>(
  items: readonly Item[],
  concurrency: number,
  work: (item: Item) => Promise<Result>,
  progress?: Progress,
): Promise<Result[]> {
  const started: Promise<Result>[] = [];
  let done = 0;
  const start = (item: Item) => work(item).finally(() => progress?.(++done / items.length));
  try {
    return await pMap(items, (item, index) => (started[index] = start(item)), { concurrency });
  } finally {
    await Promise.allSettled(started);
  }
}
