import type { Comparison } from '@shared/compare/comparison';
import type { DatasetDetail, Version } from '@shared/datasets/dataset';
import type { Input } from '@shared/procedures';
import { create } from 'zustand';
import { useComputed, type Run } from '../state/runs';
import { changeView } from '../state/views';
import { call } from '../transport';

export type Sides = Input<'comparisons.get'>;
export type Side = Sides['old'];

/** What the user chose to compare each version with, by its id. */
export const useChosenSides = create<Record<string, Side | undefined>>(() => ({}));

/** The version that the one in use was made from, or else the one before it. */
export const earlierVersion = ({ version, versions }: DatasetDetail): Version | undefined =>
  versions.find(({ id }) => id === version.madeFrom) ?? versions.findLast(({ number }) => number < version.number);

export function showComparison({ id, version }: DatasetDetail): void {
  useChosenSides.setState({ [version.id]: undefined });
  changeView(id, { tab: 'compare' });
}

export interface Compared {
  comparison?: Comparison;
  /** Absent once `comparison` is the result of the last run. */
  run?: Run;
  compare: (key: string[] | null) => void;
}

/** Gives the stored comparison, and has one made if there is none. */
export function useComparison(sides: Sides): Compared {
  const { value, run, restart } = useComputed('comparisons.get', sides, () =>
    call('comparisons.run', { ...sides, automatic: true }),
  );
  return { comparison: value, run, compare: (key) => restart(() => call('comparisons.run', { ...sides, key })) };
}
