import { notifyFailure } from '../components/notify';
import { forgetDetail, loadDetail, useDetails } from './details';
import { loadDatasets } from './workspace';

const changed = new Set<string>();
let [due, refreshing] = [false, false];

/** An operation changes hundreds of datasets in a few seconds, so changes that come during one refresh share the next. */
export function refreshDataset(datasetId: string): void {
  changed.add(datasetId);
  refreshVerdicts();
}

/** A change to a check, a rule or one dataset can put the verdict on any other out of date. */
export function refreshVerdicts(): void {
  due = true;
  if (!refreshing) void refreshAll();
}

async function refreshAll(): Promise<void> {
  refreshing = true;
  while (due) {
    due = false;
    const ids = [...changed];
    changed.clear();
    const listed = await refresh(ids).catch(notifyFailure);
    // The rest grows with the list, which keeps the share of time spent on it small.
    await new Promise((resume) => setTimeout(resume, Math.min(listed ?? 0, 500)));
  }
  refreshing = false;
}

async function refresh(ids: string[]): Promise<number> {
  const datasets = await loadDatasets();
  const existing = new Set(datasets.map(({ id }) => id));
  const outdated = datasets.filter(({ id, verdict }) => {
    const shown = useDetails.getState()[id]?.detail?.verdict;
    return shown && shown.reason !== verdict.reason;
  });
  for (const id of new Set([...ids, ...outdated.map((dataset) => dataset.id)])) {
    if (!existing.has(id)) forgetDetail(id);
    else if (useDetails.getState()[id]) await loadDetail(id);
  }
  return existing.size;
}
