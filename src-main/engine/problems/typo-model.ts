import { sum } from '@shared/sum';
import { pacedEach } from '../pace';
import { chanceOfTypo, editDistance, lettersOf, mayBeWithin } from './edit-distance';
import { LetterModel } from './letter-model';

export interface Typo {
  meant: string;
  /** How often that occurs. */
  times: number;
  /** The chance that it is a typo, and not a rare text in its own right. */
  chance: number;
  /** Another common text is as near. */
  ambiguous: boolean;
}

const most = { common: 1000, learned: 3000, length: 300 };

/** Grade 4 and Grade 8, Plan A and Plan B, Henry V and Henry VI, or O+ and O- differ on purpose. A Chinese character is a word. */
const withoutLabels = (text: string) =>
  text.replace(
    /\d+(?:[.,]\d+)?|(?<![\p{L}\d])(?:\p{Lu}|[IVX]{2,4})(?![\p{L}\d])|[-+−](?!\S)|^[<>≤≥]=?|\p{sc=Han}/gu,
    '#',
  );

/**
 * Finds the rare texts that are better explained as typos for common ones than as texts of their own. The column's
 * rates of typos and of new texts are estimated from the column itself, by expectation maximisation.
 */
export async function findTypos(
  counts: Map<string, number>,
  signal?: AbortSignal,
  mayBe: (typed: string, meant: string, distance: number) => boolean = () => true,
): Promise<Map<string, Typo>> {
  const all = [...counts].filter(([text]) => text.length <= most.length).sort(([, a], [, b]) => b - a);
  const common = all.slice(0, most.common).filter(([, count]) => count >= 2);
  const total = sum(all, ([, count]) => count);
  const targets = common.map(([meant, times], place) => ({ meant, times, place, letters: lettersOf(meant) }));
  const candidates: (Typo & { text: string; count: number; asTypo: number; asNew: number })[] = [];
  await pacedEach(all, signal, ([text, count]) => {
    const reach = Math.min(12, Math.max(1, text.length >> 2));
    let best: (Omit<Typo, 'chance'> & { weight: number }) | undefined;
    let asTypo = 0;
    const own = lettersOf(text);
    for (const { meant, times, place, letters } of targets) {
      if (times < (count === 1 ? 2 : 3 * count)) break;
      // Short words lie close together, and a handful of rows cannot show which are usual.
      if (total < 20 && meant.length < 6) continue;
      // Several typos at once are looked for only in the values that fill much of the column.
      const edits = place < 100 && times >= 5 * count + 3 && times > total / 1000 ? reach : 1;
      const distance = mayBeWithin(own, letters, edits) ? editDistance(text, meant, edits) : Infinity;
      if (distance === Infinity || withoutLabels(text) === withoutLabels(meant) || !mayBe(text, meant, distance))
        continue;
      const weight = times * chanceOfTypo(meant, text, distance);
      asTypo += weight;
      if (!best || weight > best.weight) best = { meant, times, weight, ambiguous: false };
    }
    if (best)
      candidates.push({ text, count, ...best, ambiguous: best.weight < 0.8 * asTypo, asTypo, asNew: 0, chance: 0 });
  });
  if (candidates.length === 0) return new Map();

  const doubted = new Set(candidates.map(({ text }) => text));
  const others = all.filter(([text]) => !doubted.has(text));
  const model = new LetterModel();
  await pacedEach(others.slice(0, most.learned), signal, ([text]) => model.learn(text));
  await pacedEach(candidates, signal, (candidate) => (candidate.asNew = model.chanceOf(candidate.text)));

  const cells = sum(common, ([, count]) => count);
  let [typoRate, newTexts] = [0.01, others.length];
  for (let round = 0; round < 6; round++) {
    let [typos, own] = [0, 0];
    for (const candidate of candidates) {
      const { count, times, asTypo, asNew } = candidate;
      const expected = typoRate * asTypo;
      // People repeat their typos, so a repeat counts less against a typo than independence would make it.
      const forTypo = expected * Math.min(1, Math.max(expected / count, times > 30 * count ? 0.7 : 0.3)) ** (count - 1);
      const forNew = (newTexts * asNew) / (count * (count + 1));
      candidate.chance = forTypo / (forTypo + forNew) || 0;
      typos += candidate.chance * count;
      own += 1 - candidate.chance;
    }
    [typoRate, newTexts] = [(typos + 0.1) / cells, others.length + own];
  }
  return new Map(
    candidates
      .filter(({ chance }) => chance > 0.6)
      .map(({ text, meant, times, chance, ambiguous }) => [text, { meant, times, chance, ambiguous }]),
  );
}
