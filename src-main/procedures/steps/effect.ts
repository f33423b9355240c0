import type { Session } from '../../engine/sql/session';
import type { StoredVersion } from '../../workspace/datasets';
import type { Context } from '../context';

/** What the steps between two versions did, together. */
export async function effectBetween(
  { datasets, tables }: Context,
  session: Session,
  earlier: StoredVersion,
  later: StoredVersion,
): Promise<{ countRemoved: number; countChangedCells: number }> {
  const between = datasets.lineOf(later).filter(({ number }) => number > earlier.number);
  const effects = between.flatMap(({ step }) => step?.effect ?? []);
  const countRemoved = earlier.countRows - later.countRows;
  const touched = effects.flatMap(({ columns }) => columns);
  let counts = effects.map(({ countChangedCells }) => countChangedCells);
  // A cell that two steps changed is one cell, but it can be followed only while every row keeps its place.
  if (countRemoved === 0 && new Set(touched).size < touched.length) {
    const { countChanges } = await import('../../engine/steps/kind');
    counts = await tables.use(earlier, (before) =>
      tables.use(later, (after) => countChanges(session, before, after, [...new Set(touched)])),
    );
  }
  return { countRemoved, countChangedCells: counts.reduce((sum, count) => sum + count, 0) };
}
