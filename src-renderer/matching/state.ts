import type { GroupOrder, Matching } from '@shared/matching/matching';
import { formatCount } from '@shared/wording';
import { notify, notifyFailure } from '../components/notify';
import { storeById } from '../state/store-by-id';
import { showRows } from '../state/views';
import { call } from '../transport';
import type { Decisions } from './decisions';

interface Review {
  order: GroupOrder;
  offset: number;
  decisions: Decisions;
}

/** By the search's id, so that decisions are still there after a look at the rows, or an undo. */
export const [useGroupReview, changeGroupReview] = storeById<Review>({ order: 'leastSure', offset: 0, decisions: {} });

/** The most that a filter can list. */
const rowsOpened = 100_000;

/** Opens the rows that `pick` takes from each group. */
export function showMatchedRows(datasetId: string, matching: Matching, pick: (rows: number[]) => number[]): void {
  async function show() {
    let rows: number[] = [];
    const limit = 5000;
    for (let offset = 0; offset < matching.countGroups && rows.length <= rowsOpened; offset += limit) {
      const groups = await call('matching.rows', { datasetId, matchingId: matching.id, offset, limit });
      rows = rows.concat(groups.flatMap((group) => pick(group.rows)));
    }
    if (rows.length > rowsOpened) notify(`Only the first ${formatCount(rowsOpened)} of these rows are shown.`);
    showRows(datasetId, { kind: 'rows', rows: rows.slice(0, rowsOpened) });
  }
  show().catch(notifyFailure);
}
