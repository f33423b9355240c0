import type { DatasetDetail } from '@shared/datasets/dataset';
import { toFailure, type Failure } from '@shared/errors';
import type { Job } from '@shared/activity/job';
import type { CorrelationMethod, Relations, RowChoice } from '@shared/relations/relations';
import { useEffect } from 'react';
import { create } from 'zustand';
import { useDataset } from '../datasets/context';
import { cancelJob, completion } from '../state/jobs';
import { call } from '../transport';

export type Kind = keyof Relations;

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

/** Work that is under way, or that ended without a result. */
export interface Run {
  jobId?: string;
  failure?: Failure;
  retry: () => void;
}

interface State {
  stored?: Relations;
  failure?: Failure;
  section: 'correlation' | 'clusters';
  runs: Partial<Record<Kind, Run>>;
  /** What was last asked for. Until then, the controls follow the stored result. */
  correlation?: CorrelationChoice;
  cluster?: ClusterChoice;
  /** The open cell of the heat map, as places among the result's variables. */
  pair?: [x: number, y: number];
}

const fresh: State = { section: 'correlation', runs: {} };

/** By version, since columns go by position. It outlives the tab, as a job does. */
const useStates = create<Record<string, State>>(() => ({}));

const stateOf = ({ version }: DatasetDetail): State => useStates.getState()[version.id] ?? fresh;

export const change = (dataset: DatasetDetail, changed: Partial<State>): void =>
  useStates.setState({ [dataset.version.id]: { ...stateOf(dataset), ...changed } });

export async function load(dataset: DatasetDetail): Promise<void> {
  try {
    const found = await call('relations.get', { datasetId: dataset.id });
    // A result that is the same keeps its identity, so that its chart is not drawn again.
    const keep = <Of extends Kind>(kind: Of) => {
      const known = stateOf(dataset).stored?.[kind];
      return known && known.id === found[kind]?.id && known.stale === found[kind].stale ? known : found[kind];
    };
    const stored = {
      correlations: keep('correlations'),
      clustering: keep('clustering'),
      suggestion: keep('suggestion'),
    };
    change(dataset, { stored, failure: undefined });
  } catch (error) {
    change(dataset, { failure: toFailure(error) });
  }
}

export const useRelations = (): State => {
  const { version } = useDataset();
  return useStates((states) => states[version.id] ?? fresh);
};

/** Reads what is stored, and again whenever the dataset changes. */
export function useLoadedRelations(): State {
  const dataset = useDataset();
  useEffect(() => void load(dataset), [dataset]);
  return useRelations();
}

export const isRunning = (run: Run | undefined): boolean => run !== undefined && !run.failure;

/** Takes the place of any work of the same kind. */
async function run(dataset: DatasetDetail, kind: Kind, start: () => Promise<Job>): Promise<void> {
  const retry = () => void run(dataset, kind, start);
  const current = () => stateOf(dataset).runs[kind]?.retry === retry;
  const set = (to?: Run) => change(dataset, { runs: { ...stateOf(dataset).runs, [kind]: to } });
  const before = stateOf(dataset).runs[kind];
  if (before?.jobId) cancelJob(before.jobId);
  set({ retry });
  try {
    const job = await start();
    if (!current()) return cancelJob(job.id);
    set({ jobId: job.id, retry });
    await completion(job);
    await load(dataset);
    if (current()) set(undefined);
  } catch (error) {
    if (!current()) return;
    const failure = toFailure(error);
    const backToResult = failure.code === 'cancelled' && stateOf(dataset).stored?.[kind]?.stale === false;
    set(backToResult ? undefined : { failure, retry });
    if (backToResult && kind === 'correlations') change(dataset, { correlation: undefined });
  }
}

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
