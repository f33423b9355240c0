/** Random choices that are the same on every run, from a Lehmer generator. */
export function seeded(seed) {
  let state = (seed * 7919 + 1) % 2147483647;
  const random = () => (state = (state * 48271) % 2147483647) / 2147483647;
  const below = (count) => Math.floor(random() * count);
  return {
    random,
    below,
    pick: (items) => items[below(items.length)],
    /** Favours the first items. */
    skewed: (items) => items[Math.floor(items.length * random() ** 2)],
    normal: () => Math.sqrt(-2 * Math.log(random())) * Math.sin(2 * Math.PI * random()),
  };
}
