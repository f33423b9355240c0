import type { DatasetDetail } from '@shared/datasets/dataset';
import type { Job } from '@shared/activity/job';
import type { CorrelationMethod, Relations, RowChoice } from '@shared/relations/relations';
import { useDataset } from '../datasets/context';
import { refetch } from '../state/query-client';
import { startRun, useRuns, type Run } from '../state/runs';
import { storeById } from '../state/store-by-id';
import { call } from '../transport';

type Kind = keyof Relations;

export interface CorrelationChoice {
  /** Without them, the suitable ones. */
  columns?: number[];
  method: CorrelationMethod;
  rows: RowChoice;
}

export interface ClusterChoice {
  columns: number[];
  /** As typed. */
  clusters: number | string;
  rows: RowChoice;
}

interface State {
  section: 'correlation' | 'clusters';
  /** What was last asked for. Until then, the controls follow the stored result. */
  correlation?: CorrelationChoice;
  cluster?: ClusterChoice;
  /** The open cell of the heat map, as places among the result's variables. */
  pair?: [x: number, y: number];
}

/** By version, since columns go by position. */
const [useChoices, changeState] = storeById<State>({ section: 'correlation' });

export const change = ({ version }: DatasetDetail, changed: Partial<State>): void => changeState(version.id, changed);

const keyOf = ({ version }: DatasetDetail, kind: Kind) => `${kind} ${version.id}`;

export const useRelations = (): State => useChoices(useDataset().version.id);

/** A run that was cancelled gives way to the stored result, if that is up to date. */
export function useRelationRun(kind: Kind, stored: Relations): Run | undefined {
  const key = keyOf(useDataset(), kind);
  const run = useRuns((runs) => runs[key]);
  return run?.failure?.code === 'cancelled' && stored[kind]?.stale === false ? undefined : run;
}

const run = (dataset: DatasetDetail, kind: Kind, start: () => Promise<Job>) =>
  startRun(keyOf(dataset, kind), start, () => refetch('relations.get', { datasetId: dataset.id }));

export function correlate(dataset: DatasetDetail, choice: CorrelationChoice): void {
  const { columns, method, rows } = choice;
  change(dataset, { correlation: choice, pair: undefined });
  void run(dataset, 'correlations', () =>
    call('relations.correlate', { datasetId: dataset.id, columns, methods: [method], ...rows }),
  );
}

export const findClusters = (dataset: DatasetDetail, { columns, clusters, rows }: ClusterChoice): void =>
  void run(dataset, 'clustering', () =>
    call('relations.cluster', { datasetId: dataset.id, columns, clusters: Number(clusters), ...rows }),
  );

export const suggestClusters = (dataset: DatasetDetail, { columns, rows }: ClusterChoice): void =>
  void run(dataset, 'suggestion', () => call('relations.suggestClusters', { datasetId: dataset.id, columns, ...rows }));
