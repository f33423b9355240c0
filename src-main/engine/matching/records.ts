import { sum } from '@shared/sum';
import { sharedIntegers } from '../workers/shared';

/** One column's different values, in order. Value `v` is `letters` from `starts[v]` up to `starts[v + 1]`. */
export interface Dictionary {
  letters: Uint16Array;
  starts: Int32Array;
  /** How many rows have each value. */
  counts: Int32Array;
  hashes: Int32Array;
  /** A bit for each letter that a value has, to tell at once that two are far apart. */
  masks: Int32Array;
  filled: number;
  /** The chance that two filled cells are the same. */
  chance: number;
  /** Mostly digits, for which Jaro-Winkler similarity means little. */
  numeric: boolean;
}

/** The compared cells, in memory that every thread sees. A field is a compared column, by its place among them. */
export interface Records {
  count: number;
  fields: Dictionary[];
  /** Row after row, the place of each cell in its dictionary, or -1 if it is missing. */
  codes: Int32Array;
}

/** Fills in one field of `codes`. Each of `pages` is values with line feeds between them. */
export function encodeField(
  codes: Int32Array,
  field: number,
  rows: Float64Array,
  values: Float64Array,
  pages: string[],
): Dictionary {
  const texts = pages.flatMap((page) => page.split('\n'));
  const letters = new Uint16Array(new SharedArrayBuffer(2 * sum(pages, (page) => page.length)));
  const starts = sharedIntegers(texts.length + 1);
  const perValue = () => sharedIntegers(texts.length);
  const [counts, hashes, masks] = [perValue(), perValue(), perValue()];
  let [end, digits] = [0, 0];
  texts.forEach((text, value) => {
    let [hash, mask] = [0x811c9dc5, 0];
    for (let place = 0; place < text.length; place++) {
      const letter = (letters[end++] = text.charCodeAt(place));
      hash = Math.imul(hash ^ letter, 0x01000193);
      mask |= 1 << (letter % 32);
      if (letter <= 57) digits++;
    }
    starts[value + 1] = end;
    hashes[value] = hash;
    masks[value] = mask;
  });
  const width = codes.length / rows.length;
  let filled = 0;
  values.forEach((value, place) => {
    codes[rows[place]! * width + field] = value;
    if (value < 0) return;
    counts[value]!++;
    filled++;
  });
  const chance = sum(counts, (count) => (count / filled) ** 2);
  return { letters, starts, counts, hashes, masks, filled, chance, numeric: digits > 0.7 * end };
}

/** The fields, from the least likely to agree by chance. */
export const byInformation = ({ fields }: Records): number[] =>
  [...fields.keys()].sort((a, b) => fields[a]!.chance - fields[b]!.chance);
