import { randomUUID } from 'node:crypto';
import { stat } from 'node:fs/promises';
import { indexOfName } from '@shared/columns/names';
import { AssayError } from '@shared/errors';
import type { ImportNote, ImportReport, ImportSettings } from '@shared/import/import';
import { readTable } from '../../engine/import/read-table';
import { profilePart, profileTable } from '../../engine/profile/profile';
import type { Table } from '../../engine/sql/table';
import type { Work } from '../../jobs/queue';
import { describedBy, settingsByName, type StoredVersion } from '../../workspace/datasets';
import { syncFile } from '../../workspace/files';
import { release } from '../../workspace/tables';
import type { Context } from '../context';
import { updateDataset, type Change, type NewDelivery } from '../steps/update';
import { deleteVersions, removeUnused } from './removal';

export interface DeliveryRequest extends Pick<NewDelivery, 'first' | 'imported'>, Pick<Change, 'bare'> {
  datasetId: string;
  label: string;
  fileName: string;
  settings: ImportSettings;
  /** Otherwise a new file also takes the settings that were chosen for the version in use. */
  settingsAreComplete?: boolean;
  /** Throws if the delivery should not be recorded after all. */
  confirm?: () => Promise<unknown>;
  /** About how the file arrived. They join the notes of its reading. */
  notes?: ImportNote[];
  /** Given when an operation read it from a datastore. */
  fetched?: Pick<StoredVersion, 'fingerprint' | 'declaredTypes' | 'portion'>;
}

interface Rows {
  table: Table;
  report: ImportReport;
}

/** A column keeps its settings when its name changes only in case, as it keeps its steps and checks. */
function followNames(settings: StoredVersion['columnSettings'], { columns }: Table): typeof settings {
  const named = new Set(settings.map(([name]) => name));
  return settings.map(([name, own]) => {
    const current = columns[indexOfName(columns, name)] ?? name;
    return [named.has(current) ? name : current, own];
  });
}

/** Reads a stored file, unless its `rows` are at hand, profiles it, and has the dataset's steps run on it. */
async function deliver(
  context: Context,
  work: Work,
  { datasetId, label, fileName, settings, first, imported, bare, ...request }: DeliveryRequest,
  fileId: string,
  rows?: Rows | void,
): Promise<void> {
  const { datasets, results, tables } = context;
  const { session, stage } = work;
  const path = tables.originalPath(fileId);
  const read = rows ?? (await readTable(session, { path, fileName, settings }, stage('Reading', 0.55)));
  const dataset = first ? undefined : datasets.get(datasetId);
  const columnSettings = dataset ? followNames(datasets.fileSettingsOf(dataset.version), read.table) : [];
  // What is known of a stored file holds for every version that comes from it.
  const ofSameFile = datasets.versionsOf(datasetId).find((version) => version.fileId === fileId);
  const { declaredTypes = null, portion = null } = request.fetched ?? ofSameFile ?? {};
  const heading = {
    inputDataSetName: (first ?? dataset!).name,
    createdBy: context.user,
    createdDate: context.now(),
    import: { ...read.report, notes: [...(request.notes ?? []), ...read.report.notes], readBy: release },
  };
  const [settingsOf, progress] = [settingsByName(columnSettings, declaredTypes), stage('Profiling', 0.9)];
  const { table, profile } = context.keepColumns
    ? await profilePart(session, read.table, heading, await context.keepColumns(read.table.columns))
    : { table: read.table, profile: await profileTable(session, read.table, heading, settingsOf, progress) };
  await request.confirm?.();
  const version = {
    id: randomUUID(),
    createdAt: heading.createdDate,
    label,
    madeFrom: null,
    snapshotId: null,
    step: null,
    fileId,
    fileName,
    fileBytes: (await stat(path)).size,
    settings,
    columnSettings,
    declaredTypes,
    portion,
    fingerprint: request.fetched?.fingerprint ?? null,
    ...describedBy(await results.put(profile), profile),
  };
  await updateDataset(context, work, datasetId, { bare, newDelivery: { version, table, first, imported } });
}

/** Has `write` make a file in the workspace, and adds it to a dataset. `write` may give the rows that it wrote. */
export async function addDelivery(
  context: Context,
  work: Work,
  request: DeliveryRequest,
  write: (path: string) => Promise<Rows | void>,
): Promise<void> {
  const fileId = randomUUID();
  const path = context.tables.originalPath(fileId);
  let onDisk: Promise<unknown> = Promise.resolve();
  try {
    const rows = await write(path);
    // The disk catches up while the file is read.
    const synced = context.durable ? syncFile(path) : undefined;
    onDisk = Promise.allSettled([synced]);
    let { settings } = request;
    if (!rows && !request.first && !request.settingsAreComplete) {
      const { carrySettings } = await import('../import/carried-settings');
      const file = { path, fileName: request.fileName, settings };
      settings = await carrySettings(context, work.session, request.datasetId, file);
    }
    const confirm = () => Promise.all([synced, request.confirm?.()]);
    await deliver(context, work, { ...request, settings, confirm }, fileId, rows);
  } catch (error) {
    await onDisk;
    await removeUnused(context, [fileId]);
    throw error;
  }
}

/** Reads the file in use with other settings, as a new delivery. */
export function readAgain(context: Context, work: Work, datasetId: string, settings: ImportSettings): Promise<void> {
  const { fileId, fileName } = context.datasets.get(datasetId).version;
  const request = { datasetId, fileName, settings, label: `Read ${fileName} with other settings` };
  return deliver(context, work, request, fileId);
}

/** Deletes deliveries with what steps made of them. The latest of the rest takes the place of one that is in use. */
export async function deleteDeliveries(context: Context, work: Work, datasetId: string, ids: string[]): Promise<void> {
  const { datasets } = context;
  const { name, version: inUse } = datasets.get(datasetId);
  const isDeleted = (version: StoredVersion) => ids.includes(datasets.deliveryOf(version).id);
  const versions = datasets.versionsOf(datasetId);
  for (const id of ids) {
    const version = versions.find((each) => each.id === id);
    if (!version) throw new AssayError('not_found', `${name} has no such version.`);
    if (!isDeleted(version))
      throw new AssayError('conflict', 'That version was made by a step. Remove the step instead.');
  }
  const rest = versions.filter((version) => !version.step && !isDeleted(version));
  if (rest.length === 0)
    throw new AssayError('conflict', 'A dataset cannot be left with no version. Delete the dataset instead.');
  const child = rest.find(({ madeFrom }) => madeFrom && isDeleted(datasets.version(madeFrom)));
  if (child) {
    const message = `An earlier release made ${datasets.nameOf(child)} from ${datasets.nameOf(datasets.version(child.madeFrom!))}. Delete it too, or neither.`;
    throw new AssayError('conflict', message);
  }
  if (isDeleted(inUse)) await updateDataset(context, work, datasetId, { deliveryId: rest.at(-1)!.id });
  await deleteVersions(context, datasetId, versions.filter(isDeleted));
}
