import { hash } from 'node:crypto';
import type { Portion } from '@shared/datastores/datastore';
import type { OperationSettings, TableResult } from '@shared/operations/operation';
import { copy } from '../../engine/copy';
import { saveSnapshot } from '../../engine/sql/snapshot';
import { digestOfFile } from '../../engine/stores/digest';
import { describeRows, narrow } from '../../engine/stores/narrow';
import type { Listed, Narrowing, Store, Threshold } from '../../engine/stores/store';
import { isNumeric, isTemporal } from '../../engine/values/value';
import type { Work } from '../../jobs/queue';
import { settingsByName, type StoredDataset } from '../../workspace/datasets';
import { copyIn, inspect } from '../../workspace/files';
import { carrySettings } from '../import/carried-settings';
import type { Context } from '../context';
import { withoutExtension } from '../import/handlers';
import { addDelivery, type DeliveryRequest } from '../datasets/deliveries';
import { updateDataset } from '../steps/update';
import { changedMeanwhile } from '../../engine/import/refusals';

function datasetNameOf({ name, kind }: Listed): string {
  if (kind === 'file') return withoutExtension(name);
  if (kind !== 'pattern') return name;
  return (
    withoutExtension(name)
      .replace(/[-_ .]*(\*|\?|\[.*?])[-_ .*?]*/g, '_')
      .replace(/^_+|_+$/g, '') || name
  );
}

const inUtc = (time: string) =>
  new Date(/T.*\d:[\d:.]+$/.test(time) && !/[-+]\d\d:\d\d$/.test(time) ? `${time}Z` : time);

async function thresholdOf(
  { results }: Context,
  dataset: StoredDataset | undefined,
  { greaterThanTime: time, greaterThanBatch: batch }: OperationSettings,
): Promise<Threshold | null> {
  if (!dataset?.incrementalColumn || (time === null && batch === null)) return null;
  const { incrementalColumn: column, version } = dataset;
  const { variables } = await results.profileOf(version);
  const type = variables.find(({ name }) => name === column)?.type ?? 'empty';
  if (time !== null && isTemporal(type)) {
    // A Date keeps only milliseconds.
    const fraction = /\.\d{1,6}/.exec(time)?.[0] ?? '';
    return { column, time: `${inUtc(time).toISOString().slice(0, 19)}${fraction}Z` };
  }
  return batch !== null && isNumeric(type) ? { column, batch } : null;
}

function portionOf(narrowing: Narrowing, count: number, countSourceRows: number, isRestricted = false): Portion | null {
  const share = countSourceRows === 0 ? 1 : count / countSourceRows;
  const rows = describeRows(narrowing, count);
  if (!isRestricted) return share < 1 ? { countSourceRows, share, description: rows } : null;
  return {
    countSourceRows,
    share,
    isRestricted,
    description: `${rows} that this account may see under row-level security`,
  };
}

/** Makes a table's dataset hold what its datastore holds now, with its steps run. Rows that a delivery already has add none. */
export async function refresh(
  context: Context,
  work: Work,
  store: Store,
  listed: Listed,
  datasetId: string,
  operation: OperationSettings,
): Promise<Partial<TableResult>> {
  const { datasets } = context;
  const { session, signal, stage } = work;
  const { datastoreId, recordLimit: limit } = operation;
  const dataset = datasets.find(datasetId);
  const settings = dataset?.version.settings ?? {};
  const threshold = await thresholdOf(context, dataset, operation);
  const ignored = !threshold && (operation.greaterThanTime ?? operation.greaterThanBatch) !== null;
  const result = {
    partitions: listed.files?.length ?? 1,
    message: ignored
      ? 'The starting threshold was not applied, since there is no incremental column of its kind.'
      : null,
  };
  const narrowing = { limit, threshold };
  const progress = stage('Reading', 0.4);
  return store.fetch(
    listed,
    { session, settings, progress, ...narrowing },
    async ({ digest, declaredTypes, isRestricted, path, load }) => {
      const fingerprint = hash('sha256', JSON.stringify([digest, declaredTypes, settings, narrowing]), 'base64url');
      const same = datasets.versionsOf(datasetId).findLast((version) => version.fingerprint === fingerprint);
      if (dataset && same) {
        const { id, fileId } = dataset.version;
        if (fileId !== same.fileId) await updateDataset(context, work, datasetId, { deliveryId: same.id, bare: true });
        else if (id !== same.id)
          result.message = `It has not changed, so ${datasets.nameOf(dataset.version)} stays in use.`;
        return { ...result, unchanged: true };
      }
      const request: DeliveryRequest = {
        datasetId,
        label: `Read ${listed.name} from ${context.datastores.nameOf(datastoreId)}`,
        fileName: listed.name,
        settings,
        bare: true,
        fetched: { fingerprint, declaredTypes, portion: null },
        first: dataset ? undefined : { name: datasetNameOf(listed), source: {}, datastoreId, tableName: listed.name },
      };
      if (path && !limit && !threshold) {
        await addDelivery(context, work, request, async (target) => {
          await copyIn(path, await inspect(path), target, signal, progress);
          if ((await digestOfFile(target, signal)) !== digest) throw changedMeanwhile(listed.name);
        });
        return result;
      }

      if (path && Object.keys(settings).length > 0) {
        const copied = session.file();
        await copy(path, copied, signal);
        await carrySettings(context, session, datasetId, { path: copied, fileName: listed.name, settings });
      }
      const incremental = settingsByName(
        dataset ? datasets.fileSettingsOf(dataset.version) : [],
        declaredTypes,
      )(threshold?.column ?? '');
      const { table, report, countSourceRows } = await narrow(
        session,
        await load(),
        narrowing,
        incremental,
        context.now(),
      );
      if (table.rowCount === 0 && countSourceRows > 0) {
        const message = 'No row is past the starting threshold, so the dataset was left as it is.';
        return { status: operation.type === 'scan' ? 'warning' : 'success', unchanged: true, message };
      }
      request.fetched!.portion = portionOf(narrowing, table.rowCount, countSourceRows, isRestricted);
      // No one file holds these rows, so a Parquet file stands for the imported one.
      await addDelivery(context, work, { ...request, fileName: `${datasetNameOf(listed)}.parquet` }, async (target) => {
        await saveSnapshot(session, table, target, true);
        return { table, report };
      });
      return result;
    },
  );
}
