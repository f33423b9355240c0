import { randomUUID } from 'node:crypto';
import { rm } from 'node:fs/promises';
import type { ImportSettings, SourceDetails } from '@shared/import';
import { readTable } from '../engine/import/read-table';
import { profileTable } from '../engine/profile/profile';
import type { Work } from '../jobs/queue';
import { settingsByName, type StoredVersion } from '../workspace/datasets';
import { syncFile } from '../workspace/files';
import type { Context } from './context';

export type StoredFile = Pick<StoredVersion, 'fileId' | 'fileName' | 'fileBytes'>;

export interface VersionRequest {
  datasetId: string;
  label: string;
  settings: ImportSettings;
  /** Given when the dataset does not exist yet. */
  first?: { name: string; source: SourceDetails };
}

/** Reads and profiles a stored file, and records it as the dataset's version in use. A failure leaves nothing. */
export async function addVersion(
  context: Context,
  { session, signal, step }: Work,
  request: VersionRequest,
  file: StoredFile,
  onDisk?: Promise<void>,
): Promise<void> {
  const { datasetId, label, settings, first } = request;
  const { datasets, results, tables } = context;
  const path = tables.originalPath(file.fileId);
  const { table, report } = await readTable(
    session,
    { path, fileName: file.fileName, settings },
    step('Reading', 0.55),
  );
  const id = randomUUID();
  let profileId: string | undefined;
  try {
    const columnSettings = first ? [] : datasets.get(datasetId).version.columnSettings;
    const createdAt = context.now();
    const heading = {
      inputDataSetName: first?.name ?? datasets.get(datasetId).name,
      createdBy: context.user,
      createdDate: createdAt,
      import: report,
    };
    const profile = await profileTable(
      session,
      table,
      heading,
      settingsByName(columnSettings),
      step('Profiling', 0.98),
    );
    step('Saving', 1);
    profileId = await results.put(profile);
    await onDisk;
    signal.throwIfAborted();
    const { countRows, countVariables, profileScore } = profile;
    const version = {
      id,
      createdAt,
      label,
      ...file,
      settings,
      columnSettings,
      profileId,
      countRows,
      countVariables,
      profileScore,
    };
    await datasets.addVersion(datasetId, version, first);
  } catch (error) {
    await session.drop(table.name);
    if (profileId) await results.delete(profileId);
    throw error;
  }
  await tables.adopt(id, table);
  context.announce({ type: 'dataset', datasetId });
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
    await addVersion(context, work, request, { fileId, fileName, fileBytes }, onDisk);
  } catch (error) {
    await onDisk?.catch(() => {});
    await rm(path, { force: true });
    throw error;
  }
}
