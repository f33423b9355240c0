import type { ProblemKind } from '@shared/problems/problems';
import { create } from 'zustand';
import { updateAnswer } from '../state/query-client';
import { call } from '../transport';

/** Where the user left the findings of a dataset. */
interface Review {
  kind: ProblemKind | '';
  column: string;
  /** The open finding. Once that has left the list, the one that took its place opens. */
  open: { id?: string; place: number };
  /** The places of the unticked suspects, by the dataset's revision and the finding. */
  unticked: Record<string, ReadonlySet<number>>;
  /** The button that had the focus has gone, so the list takes it. */
  refocus: boolean;
}

const fresh: Review = { kind: '', column: '', open: { place: 0 }, unticked: {}, refocus: false };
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
