import type { ColumnSettings } from '@shared/columns/profile';
import { notifyFailure } from '../components/notify';
import { runJob } from '../state/jobs';
import { override } from '../state/overrides';
import { cachedAnswer, refetch } from '../state/query-client';

const queues = new Map<string, Promise<void>>();

/** The procedure replaces a column's settings whole, so each change waits to be merged into the result of the last. */
export function configureColumn(datasetId: string, name: string, change: ColumnSettings): Promise<void> {
  const done = (queues.get(datasetId) ?? Promise.resolve())
    .then(async () => {
      const detail = cachedAnswer('datasets.get', { datasetId });
      if (!detail) return;
      const index = detail.profile.variables.findIndex((variable) => variable.name === name);
      const settings = override(detail.columnSettings[index] ?? {}, change);
      await runJob('columns.configure', { datasetId, columns: [{ name, settings }] });
      await refetch('datasets.get', { datasetId });
    })
    .catch(notifyFailure);
  queues.set(datasetId, done);
  return done;
}
