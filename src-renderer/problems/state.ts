import type { DatasetDetail } from '@shared/datasets/dataset';
import type { Finding, ProblemKind } from '@shared/problems/problems';
import { create } from 'zustand';
import { notify } from '../components/notify';
import { completion } from '../state/jobs';
import { refetch, updateAnswer } from '../state/query-client';
import { call } from '../transport';

export interface Fix {
  column: string;
  countCells: number;
}

/** Where the user left the findings of a dataset. */
interface Review {
  kind: ProblemKind | '';
  column: string;
  /** The open finding. Once that has left the list, the one that took its place opens. */
  open: { id?: string; place: number };
  /** The places of the unticked suspects, by the dataset's revision and the finding. */
  unticked: Record<string, ReadonlySet<number>>;
  /** By the version that each made. */
  fixes: Record<string, Fix | undefined>;
  /** The button that had the focus has gone, so the list takes it. */
  refocus: boolean;
}

const fresh: Review = { kind: '', column: '', open: { place: 0 }, unticked: {}, fixes: {}, refocus: false };
const useReviews = create<Record<string, Review>>(() => ({}));
const reviewOf = (datasetId: string): Review => useReviews.getState()[datasetId] ?? fresh;

export const useReview = (datasetId: string): Review => useReviews((reviews) => reviews[datasetId] ?? fresh);

export const changeReview = (datasetId: string, change: Partial<Review>): void =>
  useReviews.setState({ [datasetId]: { ...reviewOf(datasetId), ...change } });

export async function dismiss(datasetId: string, findingId: string, dismissed: boolean): Promise<void> {
  await call('problems.dismiss', { datasetId, findingId, dismissed });
  updateAnswer('problems.get', { datasetId }, (found) => ({
    ...found,
    findings: found.findings.map((finding) => (finding.id === findingId ? { ...finding, dismissed } : finding)),
  }));
  changeReview(datasetId, { refocus: true });
}

export async function accept(datasetId: string, { id: findingId, column }: Finding, except: number[]): Promise<void> {
  const { result } = await completion(await call('problems.fix', { datasetId, findingId, except }));
  const { countChangedCells: countCells } = result;
  if (!countCells) return notify('Nothing had to change, so there is no new version.');
  const { version } = await call('datasets.get', { datasetId });
  await refetch('datasets.get', { datasetId });
  const fixes = { ...reviewOf(datasetId).fixes, [version.id]: { column, countCells } };
  changeReview(datasetId, { fixes, refocus: true });
}

export async function undo({ id: datasetId, version }: DatasetDetail): Promise<void> {
  await completion(await call('steps.remove', { datasetId, stepIds: [version.stepId!] }));
  await refetch('datasets.get', { datasetId });
  changeReview(datasetId, { fixes: { ...reviewOf(datasetId).fixes, [version.id]: undefined }, refocus: true });
}
