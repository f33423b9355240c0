import type { Records } from './records';
import { different, likeness, missing, same, swapped } from './similarity';

/** For each field, those that its values may have been typed into. */
export type Partners = number[][];

const valuesTried = 20_000;

/** Text fields with values in common, such as given name and surname, may be swapped. Each gets its two closest. */
export function partnersOf({ fields }: Records): Partners {
  // The dictionaries are in order, so their beginnings overlap if they do.
  const known = fields.map(({ hashes, numeric }) => new Set(numeric ? [] : hashes.subarray(0, valuesTried)));
  return known.map((own, field) =>
    known
      .map((theirs, other) => ({ other, shared: other === field ? 0 : [...own].filter((x) => theirs.has(x)).length }))
      .filter(({ shared }) => shared > 0)
      .sort((a, b) => b.shared - a.shared)
      .slice(0, 2)
      .map(({ other }) => other),
  );
}

/** Writes how alike two rows are in each field to `levels`. */
export function compare({ fields, codes }: Records, partners: Partners, a: number, b: number, levels: Uint8Array) {
  const width = fields.length;
  for (let field = 0; field < width; field++) {
    const x = codes[a * width + field]!;
    const y = codes[b * width + field]!;
    const own = fields[field]!;
    let level = x < 0 || y < 0 ? missing : x === y ? same : likeness(own, x, y);
    if (level === different) {
      for (const other of partners[field]!) {
        const otherX = codes[a * width + other]!;
        const otherY = codes[b * width + other]!;
        if (otherX === otherY) continue;
        const { hashes } = fields[other]!;
        if ((otherY >= 0 && own.hashes[x] === hashes[otherY]) || (otherX >= 0 && own.hashes[y] === hashes[otherX]))
          level = swapped;
      }
    }
    levels[field] = level;
  }
}
