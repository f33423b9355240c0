import { counted } from '@shared/wording';
import { countryCode, stateCode } from '../formats/places';
import { quoted, type Detector, type Entry } from './detector';
import { findSlips, type Slip } from './slips';

const word = /\p{L}{3,}/gu;

function wordCounts(entries: Entry[], weightOf: (entry: Entry) => number): Map<string, number> {
  const counts = new Map<string, number>();
  for (const entry of entries)
    for (const each of entry.text.slice(0, 500).match(word) ?? [])
      counts.set(each, (counts.get(each) ?? 0) + weightOf(entry));
  return counts;
}

const suspicion = (typed: string, { meant, times, chance, ambiguous }: Slip, mended: string) => ({
  kind: 'spelling' as const,
  confidence: 0.5 + 0.45 * chance,
  reason: `${quoted(typed)} is close to ${quoted(meant)}, which occurs ${counted(times, 'time')}.`,
  suggestion: ambiguous ? null : mended,
});

/** A whole value that is a slip for a common one. */
export const valueSlips: Detector = async ({ column, filled, signal }) => {
  if (column.type !== 'string' && column.type !== 'boolean') return undefined;
  const words = wordCounts(filled, ({ count }) => count);
  const counts = new Map(filled.map(({ text, count }) => [text, count]));
  const isPlace = { country: countryCode, us_state: stateCode }[column.semanticType as string] ?? (() => undefined);
  const slips = await findSlips(counts, signal, (typed, meant, distance) => {
    if (isPlace(typed)) return false;
    // Several edits that leave only words which the column knows make another value.
    return (
      distance === 1 ||
      ((typed.match(word) ?? [typed]).some(
        (each) => !meant.includes(each) && (words.get(each) ?? 0) <= 3 * counts.get(typed)! + 3,
      ) &&
        !typed.startsWith(meant) &&
        !meant.startsWith(typed))
    );
  });
  return ({ text }) => {
    const slip = slips.get(text);
    return slip && suspicion(text, slip, slip.meant);
  };
};

/** A word that is a slip for one of the column's common words. */
export const wordSlips: Detector = async ({ column, filled, cells, signal }) => {
  // In running text, or in names and addresses of people, some rare word is always close to a common one.
  const words = filled.reduce((sum, { text }) => sum + (text.match(word)?.length ?? 0), 0) / filled.length;
  const isOpen = filled.length > cells / 2 && (words > 6 || /^(email|person_name)$/.test(column.semanticType ?? ''));
  if (column.type !== 'string' || words <= 1 || isOpen) return undefined;
  const inflected = (a: string, b: string) => a.startsWith(b) && /^(s|d|r|n|a|e|y)$/i.test(a.slice(b.length));
  const slips = await findSlips(
    wordCounts(filled, ({ count }) => count),
    signal,
    (typed, meant, distance) =>
      distance === 1 &&
      typed.toLowerCase() !== meant.toLowerCase() &&
      !inflected(typed, meant) &&
      !inflected(meant, typed),
  );
  return ({ text }) => {
    const typed = text.match(word)?.find((each) => slips.has(each));
    return (
      typed !== undefined &&
      suspicion(
        typed,
        slips.get(typed)!,
        text.replace(word, (each) => slips.get(each)?.meant ?? each),
      )
    );
  };
};
