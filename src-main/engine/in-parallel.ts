import pMap from 'p-map';

/** Maps a few items at once. A failure starts no more, and waits for those under way, whose tables are still in use. */
export async function inParallel<Item, Result>(
  items: readonly Item[],
  concurrency: number,
  work: (item: Item) => Promise<Result>,
): Promise<Result[]> {
  const started: Promise<Result>[] = [];
  try {
    return await pMap(items, (item, index) => (started[index] = work(item)), { concurrency });
  } finally {
    await Promise.allSettled(started);
  }
}
