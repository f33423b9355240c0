import { counted, quoted } from '@shared/wording';
import { sum } from '@shared/sum';
import type { ValueCount } from '../facts/value-counts';
import { countryCode, stateCode } from '../formats/places';
import type { SampledColumn } from '../facts/sample';
import type { Detector, Suspicion } from './detector';
import { differingPart, editDistance } from './edit-distance';
import { findTypos, type Typo } from './typo-model';

const word = /\p{L}{3,}/gu;

function wordCounts(entries: ValueCount[]): Map<string, number> {
  const counts = new Map<string, number>();
  for (const entry of entries)
    for (const each of entry.text.slice(0, 500).match(word) ?? [])
      counts.set(each, (counts.get(each) ?? 0) + entry.count);
  return counts;
}

/** Another ending, as in Mario and Maria, or another syllable, as in hypertension and hypotension, often makes a word. */
function mayBeAWord(typed: string, meant: string): boolean {
  const [start, endTyped, endMeant] = differingPart(typed, meant);
  const [put, replaced] = [typed.slice(start, endTyped), meant.slice(start, endMeant)];
  const longer = Math.max(put.length, replaced.length);
  if (longer > 1) return editDistance(put, replaced, longer) === longer;
  return endTyped === typed.length && put !== typed[start - 1] && /^[aeioая]$/i.test(put);
}

function suspicion(
  { semanticType }: SampledColumn,
  typed: string,
  typo: Typo,
  corrected: string,
  unsure = false,
): Suspicion {
  const { meant, times, chance, ambiguous } = typo;
  // People's names are spelt in many ways, all of them right.
  const doubtful = unsure || times < 3 || semanticType === 'person_name' || mayBeAWord(typed, meant);
  return {
    kind: 'spelling',
    confidence: doubtful ? 0.3 + 0.3 * chance : 0.5 + 0.45 * chance,
    reason: `${quoted(typed)} is close to ${quoted(meant)}, which occurs ${counted(times, 'time')}.`,
    suggestion: ambiguous || doubtful ? null : corrected,
    meant: corrected,
  };
}

/** A whole value that is a typo for a common one, such as Chicgao for Chicago. */
export const valueTypos: Detector = async ({ column, filled, signal }) => {
  if (column.type !== 'string' && column.type !== 'boolean') return undefined;
  const words = wordCounts(filled);
  const counts = new Map(filled.map(({ text, count }) => [text, count]));
  const isPlace = { country: countryCode, us_state: stateCode }[column.semanticType as string] ?? (() => undefined);
  const typos = await findTypos(counts, signal, (typed, meant, distance) => {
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
    const typo = typos.get(text);
    return typo && suspicion(column, text, typo, typo.meant);
  };
};

/** A word that is a typo for one of the column's common words, as in Main Stret. */
export const wordTypos: Detector = async ({ column, filled, cells, signal }) => {
  // In running text, or in names and addresses of people, some rare word is always close to a common one.
  const words = sum(filled, ({ text }) => text.match(word)?.length ?? 0) / filled.length;
  const isFreeForm =
    filled.length > cells / 2 && (words > 6 || /^(email|person_name)$/.test(column.semanticType ?? ''));
  if (column.type !== 'string' || words <= 1 || isFreeForm) return undefined;
  const inflected = (a: string, b: string) => a.startsWith(b) && /^(s|d|r|n|a|e|y)$/i.test(a.slice(b.length));
  const counts = wordCounts(filled);
  const tallies = [...counts.values()];
  // Where new words keep coming, as in titles, a short one near a common one is as likely a word of its own.
  const hasOpenVocabulary = tallies.filter((count) => count === 1).length > sum(tallies) / 10;
  const known = new Set(filled.map(({ text }) => text));
  const typos = await findTypos(
    counts,
    signal,
    (typed, meant, distance) =>
      distance === 1 &&
      typed.toLowerCase() !== meant.toLowerCase() &&
      !inflected(typed, meant) &&
      !inflected(meant, typed),
  );
  return ({ text }) => {
    const typed = text.match(word)?.find((each) => typos.has(each));
    if (typed === undefined) return undefined;
    const typo = typos.get(typed)!;
    const corrected = text.replace(word, (each) => (each === typed ? typo.meant : each));
    return suspicion(column, typed, typo, corrected, hasOpenVocabulary && typed.length < 8 && !known.has(corrected));
  };
};
