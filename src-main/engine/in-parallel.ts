/** Maps with a few items under way at once. After a failure it starts no more, and waits for the rest to settle. */
export async function inParallel<Item, Result>(
  items: readonly Item[],
  width: number,
  work: (item: Item) => Promise<Result>,
): Promise<Result[]> {
  const results = new Array<Result>(items.length);
  const queue = items.entries();
  let failure: { error: unknown } | undefined;
  const drain = async () => {
    for (const [index, item] of queue) {
      try {
        if (!failure) results[index] = await work(item);
      } catch (error) {
        failure ??= { error };
      }
    }
  };
  await Promise.all(Array.from({ length: width }, drain));
  if (failure) throw failure.error;
  return results;
}
