import type { ProblemKind } from '@shared/problems/problems';
import { updateAnswer } from '../state/query-client';
import { storeById } from '../state/store-by-id';
import { call } from '../transport';

/** Where the user left the findings of a dataset. */
interface Review {
  kind: ProblemKind | '';
  column: string;
  /** The open finding. Once that has left the list, the one that took its place opens. */
  open: { id?: string; place: number };
  /** The indexes of the unticked suspects, by the dataset's revision and the finding. */
  unticked: Record<string, ReadonlySet<number>>;
  /** The button that had the focus has gone, so the list takes it. */
  refocus: boolean;
}

const fresh: Review = { kind: '', column: '', open: { place: 0 }, unticked: {}, refocus: false };
export const [useReview, changeReview] = storeById(fresh);

export async function dismiss(datasetId: string, findingId: string, dismissed: boolean): Promise<void> {
  await call('problems.dismiss', { datasetId, findingId, dismissed });
  updateAnswer('problems.get', { datasetId }, (found) => ({
    ...found,
    findings: found.findings.map((finding) => (finding.id === findingId ? { ...finding, dismissed } : finding)),
  }));
  changeReview(datasetId, { refocus: true });
}
