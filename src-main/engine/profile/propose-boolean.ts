import { sql } from '../sql/sql';
import { falseWords, isOneOf, trueWords } from '../values/boolean';
import { trimmed } from '../values/missing';
import type { Evidence, Proposal } from './evidence';

const words = [...trueWords, ...falseWords];

/**
 * The less a pair of words can be mistaken for categories, the more other values it may stand among. A column of yes,
 * no and maybe is text, and so is one of F and M, or of NO alone, which is Norway.
 */
const pairs = [
  { words: ['true', 'false'], share: 0.5, needsBoth: false },
  { words: ['yes', 'no'], share: 0.8, needsBoth: true },
  { words: ['y', 'n'], share: 0.95, needsBoth: true },
  { words: ['t', 'f'], share: 0.95, needsBoth: true },
];

export async function proposeBoolean({
  session,
  counts,
  shapes,
  filled,
  settings,
}: Evidence): Promise<Proposal | null> {
  const proposal = { type: 'boolean', plain: false } as const;
  if (settings.type) return proposal;
  if (!shapes.some(({ example }) => words.includes(example.trim().toLowerCase()))) return null;

  const found = new Map(
    await session.tuples<[string, number]>(
      sql`SELECT lower(${trimmed(sql`text`)}), sum(n) FROM ${counts} WHERE ${isOneOf(sql`text`, words)} GROUP BY 1`,
    ),
  );
  const share = [...found.values()].reduce((sum, count) => sum + count, 0) / filled;
  const fits = pairs.some((pair) => {
    const present = pair.words.filter((word) => found.has(word)).length;
    return share > pair.share && present >= (pair.needsBoth ? 2 : 1);
  });
  const oneSided =
    share === 1 &&
    (found.has('yes') || shapes.every(({ pattern, example }) => pattern !== 'AA' && example.toLowerCase() === 'no'));
  return fits || oneSided ? proposal : null;
}
