import type { Comparison } from '@shared/compare/comparison';
import type { DatasetDetail, Version } from '@shared/datasets/dataset';
import type { Input } from '@shared/procedures';
import { create } from 'zustand';
import { deliveriesOf } from '../datasets/deliveries';
import { useComputed, type Run } from '../state/runs';
import { changeView } from '../state/views';
import { call } from '../transport';

export type Sides = Input<'comparisons.get'>;
export type Side = Sides['old'];

/** What the user chose to compare each version with, by its id. */
export const useChosenSides = create<Record<string, Side | undefined>>(() => ({}));

/** The delivery before the one in use, as its steps left it. For the first delivery, that one before its steps. */
export function earlierVersion(dataset: DatasetDetail): Version | undefined {
  const deliveries = deliveriesOf(dataset);
  const { number, imported, result } = deliveries.find((each) => each.result.id === dataset.version.id)!;
  return deliveries[number - 2]?.result ?? (result.stepId ? imported : undefined);
}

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
