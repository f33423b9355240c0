type GetPage<Item> = (page: { offset: number; limit: number }) => Promise<Item[]>;

/** The first `count` items of a list, asked for at most `size` at a time. */
export async function* pages<Item>(count: number, size: number, get: GetPage<Item>): AsyncGenerator<Item[]> {
  for (let offset = 0; offset < count; offset += size) yield get({ offset, limit: Math.min(size, count - offset) });
}

export const allPages = async <Item>(count: number, size: number, get: GetPage<Item>): Promise<Item[]> =>
  (await Array.fromAsync(pages(count, size, get))).flat();
