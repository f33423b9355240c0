import { notifyFailure } from '../components/notify';
import { forgetDetail, loadDetail, useDetails } from './details';
import { loadDatasets } from './workspace';

const changed = new Set<string>();
let refreshing = false;

/** An operation changes hundreds of datasets in a few seconds, so changes that come during one refresh share the next. */
export function refreshDataset(datasetId: string): void {
  changed.add(datasetId);
  if (!refreshing) void refreshAll();
}

async function refreshAll(): Promise<void> {
  refreshing = true;
  while (changed.size > 0) {
    const ids = [...changed];
    changed.clear();
    const listed = await refresh(ids).catch(notifyFailure);
    // The rest grows with the list, which keeps the share of time spent on it small.
    await new Promise((resume) => setTimeout(resume, Math.min(listed ?? 0, 500)));
  }
  refreshing = false;
}

async function refresh(ids: string[]): Promise<number> {
  const existing = new Set((await loadDatasets()).map(({ id }) => id));
  for (const id of ids) {
    if (!existing.has(id)) forgetDetail(id);
    else if (useDetails.getState()[id]) await loadDetail(id);
  }
  return existing.size;
}
