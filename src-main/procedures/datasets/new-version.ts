import { randomUUID } from 'node:crypto';
import { rm, stat } from 'node:fs/promises';
import { defaultLevel } from '@shared/checks/check';
import { toFailure } from '@shared/errors';
import type { ImportNote, ImportReport, ImportSettings } from '@shared/import/import';
import type { Profile } from '@shared/columns/profile';
import { readTable } from '../../engine/import/read-table';
import { profilePart, profileTable } from '../../engine/profile/profile';
import { saveSnapshot } from '../../engine/sql/snapshot';
import type { Table } from '../../engine/sql/table';
import type { Work } from '../../jobs/queue';
import { settingsByName, type ImportedFile, type NewDataset, type StoredVersion } from '../../workspace/datasets';
import { syncFile } from '../../workspace/files';
import { release } from '../../workspace/tables';
import type { Context } from '../context';
import { notify } from '../activity/notify';

export type StoredFile = Pick<StoredVersion, 'fileId' | 'fileName' | 'fileBytes'>;

export interface VersionRequest {
  datasetId: string;
  label: string;
  settings: ImportSettings;
  /** Otherwise a new file also takes the settings that were chosen for the version in use. */
  settingsAreComplete?: boolean;
  /** Without them, those of the version in use. */
  columnSettings?: StoredVersion['columnSettings'];
  /** No checks are run or suggested afterwards, since the caller sees to that. */
  bare?: boolean;
  /** Throws if the version should not be recorded after all. */
  confirm?: () => Promise<void>;
  /** About how the file arrived. They join the notes of its reading. */
  notes?: ImportNote[];
  /** Given when the dataset does not exist yet. */
  first?: NewDataset;
  /** Given when it comes from a file that the user named. */
  imported?: ImportedFile;
  /** Given when an operation read it from a datastore. */
  fetched?: Pick<StoredVersion, 'fingerprint' | 'declaredTypes' | 'portion'>;
}

/** Does what follows a saved change. The change stands if that fails, so the failure is told to the user, not thrown. */
async function followUp(
  context: Context,
  datasetId: string,
  what: string,
  work: () => Promise<unknown>,
): Promise<void> {
  try {
    await work();
  } catch (error) {
    const name = context.datasets.find(datasetId)?.name;
    if (name === undefined) return;
    await notify(context, { title: `${name}: ${what}`, message: toFailure(error).message, datasetId });
  }
}

/** Queues a run of the checks that apply to a dataset, if there are any. */
export function recheck(context: Context, datasetId: string): Promise<void> {
  return followUp(context, datasetId, 'its checks did not start', async () => {
    if (context.checks.activeFor(datasetId).length === 0) return;
    const { startAnalysis } = await import('../checks/analysis');
    await startAnalysis(context, datasetId, { notifies: true });
  });
}

/** Queues a search for checks to suggest. A temporary workspace has nobody to suggest them to. */
async function suggest(context: Context, datasetId: string): Promise<void> {
  if (!context.durable) return;
  await followUp(context, datasetId, 'no checks could be suggested', async () => {
    const { startInference } = await import('../inference/handlers');
    const options = { level: defaultLevel, asDraft: true, keepActive: true };
    await startInference(context, datasetId, options, { givesWay: true });
  });
}

interface Content {
  table: Table;
  report: ImportReport;
  origin: StoredFile & Pick<StoredVersion, 'madeFrom' | 'snapshotId'>;
  /** Settles once the file behind the table is safe. */
  onDisk?: Promise<void>;
}

/** Profiles a table, and records it as the dataset's version in use. A failure drops the table and leaves nothing. */
async function record(
  context: Context,
  { session, signal, stage }: Work,
  request: VersionRequest,
  { table, report, origin, onDisk }: Content,
): Promise<void> {
  const { datasetId, label, settings, first } = request;
  const { datasets, results, tables } = context;
  const id = randomUUID();
  let profileId: string | undefined;
  try {
    const columnSettings = request.columnSettings ?? (first ? [] : datasets.get(datasetId).version.columnSettings);
    // What is known of a stored file holds for every version that comes from it.
    const kin = datasets.versionsOf(datasetId).find(({ fileId }) => fileId === origin.fileId);
    const { declaredTypes = null, portion = null } = request.fetched ?? kin ?? {};
    const createdAt = context.now();
    const heading = {
      inputDataSetName: first?.name ?? datasets.get(datasetId).name,
      createdBy: context.user,
      createdDate: createdAt,
      import: { ...report, readBy: release },
    };
    const progress = stage('Profiling', 0.98);
    let profile: Profile;
    if (context.keepColumns)
      ({ table, profile } = await profilePart(session, table, heading, await context.keepColumns(table.columns)));
    else profile = await profileTable(session, table, heading, settingsByName(columnSettings, declaredTypes), progress);
    stage('Saving', 1);
    profileId = await results.put(profile);
    await onDisk;
    await request.confirm?.();
    signal.throwIfAborted();
    const { countRows, countVariables, profileScore } = profile;
    const version = {
      id,
      createdAt,
      label,
      ...origin,
      settings,
      columnSettings,
      declaredTypes,
      portion,
      fingerprint: request.fetched?.fingerprint ?? null,
      profileId,
      countRows,
      countVariables,
      profileScore,
    };
    await datasets.addVersion(datasetId, version, first, request.imported);
  } catch (error) {
    await session.drop(table.name);
    if (profileId) await results.delete(profileId);
    throw error;
  }
  await followUp(context, datasetId, 'its new version was saved, but could not be opened', async () => {
    await tables.adopt(id, table);
    context.announce({ type: 'dataset', datasetId });
  });
  if (request.bare) return;
  await recheck(context, datasetId);
  if (!origin.madeFrom) await suggest(context, datasetId);
}

/** A failure may come after the version is recorded, and its file must then stay. */
async function removeUnlessRecorded({ datasets, tables }: Context, fileId: string): Promise<void> {
  if (!datasets.fileIds().includes(fileId)) await rm(tables.originalPath(fileId), { force: true });
}

/** Reads a stored file as a new version. */
export async function addVersion(
  context: Context,
  work: Work,
  request: VersionRequest,
  file: StoredFile,
  onDisk?: Promise<void>,
): Promise<void> {
  const source = {
    path: context.tables.originalPath(file.fileId),
    fileName: file.fileName,
    settings: request.settings,
  };
  const read = await readTable(work.session, source, work.stage('Reading', 0.55));
  const report = { ...read.report, notes: [...(request.notes ?? []), ...read.report.notes] };
  await record(context, work, request, {
    ...read,
    report,
    origin: { ...file, madeFrom: null, snapshotId: null },
    onDisk,
  });
}

/** Takes over a table that was made from the version in use, and adds it as the next. The job should be about half done. */
export async function addTableAsVersion(
  context: Context,
  work: Work,
  request: Omit<VersionRequest, 'settings' | 'first'>,
  table: Table,
): Promise<void> {
  const snapshotId = randomUUID();
  const path = context.tables.originalPath(snapshotId);
  const onDisk = context.durable ? saveSnapshot(work.session, table, path).then(() => syncFile(path)) : undefined;
  onDisk?.catch(() => {});
  try {
    const { id, fileId, fileName, fileBytes, settings, profileId } = context.datasets.get(request.datasetId).version;
    const { import: report } = await context.results.get<Profile>(profileId);
    const origin = { fileId, fileName, fileBytes, madeFrom: id, snapshotId };
    await record(context, work, { ...request, settings }, { table, report, origin, onDisk });
  } catch (error) {
    await onDisk?.catch(() => {});
    await work.session.drop(table.name);
    await removeUnlessRecorded(context, snapshotId);
    throw error;
  }
}

/** Takes over a table that no one file holds, and stores it as a Parquet file that stands for the imported one. */
export async function addRowsAsVersion(
  context: Context,
  work: Work,
  request: VersionRequest,
  fileName: string,
  table: Table,
  report: ImportReport,
): Promise<void> {
  const fileId = randomUUID();
  const path = context.tables.originalPath(fileId);
  try {
    await saveSnapshot(work.session, table, path, true);
    if (context.durable) await syncFile(path);
    const origin = { fileId, fileName, fileBytes: (await stat(path)).size, madeFrom: null, snapshotId: null };
    await record(context, work, request, { table, report, origin });
  } catch (error) {
    await work.session.drop(table.name);
    await removeUnlessRecorded(context, fileId);
    throw error;
  }
}

/** Has `write` make a file in the workspace and return its size, and then adds it as a version. */
export async function addFileAsVersion(
  context: Context,
  work: Work,
  request: VersionRequest,
  fileName: string,
  write: (path: string) => Promise<number>,
): Promise<void> {
  const fileId = randomUUID();
  const path = context.tables.originalPath(fileId);
  let onDisk: Promise<void> | undefined;
  try {
    const fileBytes = await write(path);
    // The disk catches up while the file is read.
    onDisk = context.durable ? syncFile(path) : undefined;
    onDisk?.catch(() => {});
    let { settings } = request;
    if (!request.first && !request.settingsAreComplete) {
      const { carrySettings } = await import('../import/carried-settings');
      settings = await carrySettings(context, work.session, request.datasetId, { path, fileName, settings });
    }
    await addVersion(context, work, { ...request, settings }, { fileId, fileName, fileBytes }, onDisk);
  } catch (error) {
    await onDisk?.catch(() => {});
    await removeUnlessRecorded(context, fileId);
    throw error;
  }
}
