import type { Dataset, Version } from '@shared/datasets/dataset';
import { AssayError } from '@shared/errors';
import type { SourceDetails } from '@shared/import/import';
import type { ColumnSettings, Profile } from '@shared/columns/profile';
import type { Permissions } from '../engine/export/permissions';
import type { Catalog } from './catalog';

export interface StoredVersion extends Omit<Version, 'analysis'> {
  /** The stored file. Versions that read one file in different ways share it. */
  fileId: string;
  /** The file that holds the rows of a version made from another. `fileId` is then the file that it all came from. */
  snapshotId: string | null;
  profileId: string;
  /** For one that an operation read: the same for the same rows, read in the same way. */
  fingerprint: string | null;
  /** By column name. */
  columnSettings: [string, ColumnSettings][];
}

export interface StoredDataset extends Omit<Dataset, 'version' | 'verdict'> {
  version: StoredVersion;
}

/** A file of the user's, as it was when it was imported. */
export interface ImportedFile extends Permissions {
  path: string;
}

/** What is stored beside the details of the source, and never leaves this class with them. */
type StoredSource = SourceDetails & {
  files?: ImportedFile[];
  /** The stored file that was in use when the datastore failed to give the table. */
  unreadSince?: string;
};

export type NewDataset = Pick<Dataset, 'name' | 'source'> & Partial<Pick<Dataset, 'datastoreId' | 'tableName'>>;
type Change = Partial<Pick<Dataset, 'name' | 'source' | 'tags' | 'incrementalColumn'> & { versionId: string }>;

type AsRow<Record, Json extends keyof Record> = Omit<Record, Json> & { [Key in Json]: string };
type VersionRow = AsRow<StoredVersion, 'settings' | 'columnSettings' | 'declaredTypes' | 'portion'> & {
  datasetId: string;
};
type DatasetRow = AsRow<Omit<Dataset, 'version' | 'verdict'>, 'source' | 'tags'> & { versionId: string };

const toVersion = ({ datasetId, ...row }: VersionRow): StoredVersion => ({
  ...row,
  settings: JSON.parse(row.settings) as Version['settings'],
  columnSettings: JSON.parse(row.columnSettings) as StoredVersion['columnSettings'],
  declaredTypes: JSON.parse(row.declaredTypes) as Version['declaredTypes'],
  portion: JSON.parse(row.portion) as Version['portion'],
});

/** With `declaredTypes`, a column whose type the user has not set has the one that its database declares. */
export function settingsByName(
  columnSettings: StoredVersion['columnSettings'],
  declaredTypes?: Version['declaredTypes'],
): (name: string) => ColumnSettings {
  const byName = new Map(columnSettings);
  for (const { column, type } of declaredTypes ?? [])
    if (type) byName.set(column, { ...byName.get(column), type: byName.get(column)?.type ?? type });
  return (name) => byName.get(name) ?? {};
}

const withoutRepeats = (tags: string[]) =>
  tags.filter((tag, index) => tags.findIndex((other) => other.toLowerCase() === tag.toLowerCase()) === index);

/** The catalog's datasets and their versions. */
export class Datasets {
  constructor(private readonly catalog: Catalog) {}

  list(): StoredDataset[] {
    return this.catalog
      .all<DatasetRow>('SELECT * FROM datasets ORDER BY name COLLATE NOCASE, createdAt')
      .map((row) => this.toDataset(row));
  }

  /** Null gives the imported ones. */
  of(datastoreId: number | null): StoredDataset[] {
    return this.catalog
      .all<DatasetRow>('SELECT * FROM datasets WHERE datastoreId IS ? ORDER BY name COLLATE NOCASE', datastoreId)
      .map((row) => this.toDataset(row));
  }

  forTable(datastoreId: number, tableName: string): StoredDataset | undefined {
    const query = 'SELECT * FROM datasets WHERE datastoreId = ? AND tableName = ?';
    const [row] = this.catalog.all<DatasetRow>(query, datastoreId, tableName);
    return row && this.toDataset(row);
  }

  find(id: string): StoredDataset | undefined {
    const [row] = this.catalog.all<DatasetRow>('SELECT * FROM datasets WHERE id = ?', id);
    return row && this.toDataset(row);
  }

  named(name: string): StoredDataset | undefined {
    const [row] = this.catalog.all<DatasetRow>('SELECT * FROM datasets WHERE name = ? COLLATE NOCASE', name);
    return row && this.toDataset(row);
  }

  get(id: string): StoredDataset {
    const dataset = this.find(id);
    if (!dataset) throw new AssayError('not_found', 'That dataset does not exist. It may have been deleted.');
    return dataset;
  }

  version(id: string): StoredVersion {
    return toVersion(this.versionRow(id));
  }

  /** The dataset that has a version. */
  withVersion(versionId: string): StoredDataset {
    return this.get(this.versionRow(versionId).datasetId);
  }

  versionsOf(datasetId: string): StoredVersion[] {
    return this.catalog
      .all<VersionRow>('SELECT * FROM versions WHERE datasetId = ? ORDER BY number', datasetId)
      .map(toVersion);
  }

  importedFiles(datasetId: string): ImportedFile[] {
    return this.storedSource(datasetId).files ?? [];
  }

  /** Whether a version holds the last rows that a datastore gave before it failed to give the table. */
  hasUnreadSource({ id, fileId }: StoredVersion): boolean {
    const query = `SELECT 1 FROM versions v JOIN datasets d ON d.id = v.datasetId
      WHERE v.id = ? AND datastoreId IS NOT NULL AND d.source ->> 'unreadSince' = ?`;
    return this.catalog.all(query, id, fileId).length > 0;
  }

  /** Records whether its datastore failed to give a dataset's table, and says whether that is news. */
  async setUnreadSource(id: string, isUnread: boolean): Promise<boolean> {
    const unreadSince = isUnread ? this.find(id)?.version.fileId : undefined;
    if (this.storedSource(id).unreadSince === unreadSince) return false;
    await this.catalog.write((run) =>
      run('UPDATE datasets SET source = ? WHERE id = ?', JSON.stringify({ ...this.storedSource(id), unreadSince }), id),
    );
    return true;
  }

  /** The ids of every stored file that is in use. */
  fileIds(): string[] {
    return this.catalog
      .all<object>('SELECT id, fileId, coalesce(snapshotId, id) AS snapshot, profileId FROM versions')
      .flatMap((row) => Object.values(row) as string[]);
  }

  /** Adds a version and makes it the one in use. With `first`, the dataset is made too, under a name that is free. */
  addVersion(
    datasetId: string,
    version: Omit<StoredVersion, 'number'>,
    first?: NewDataset,
    file?: ImportedFile,
  ): Promise<void> {
    return this.catalog.write((run) => {
      if (first)
        run(
          'INSERT INTO datasets (id, name, createdAt, source, versionId, datastoreId, tableName) VALUES (?, ?, ?, ?, ?, ?, ?)',
          datasetId,
          this.freeName(first.name),
          version.createdAt,
          JSON.stringify(first.source),
          version.id,
          first.datastoreId ?? null,
          first.tableName ?? null,
        );
      else this.get(datasetId);
      const row = {
        ...version,
        datasetId,
        number: (this.versionsOf(datasetId).at(-1)?.number ?? 0) + 1,
        settings: JSON.stringify(version.settings),
        columnSettings: JSON.stringify(version.columnSettings),
        declaredTypes: JSON.stringify(version.declaredTypes),
        portion: JSON.stringify(version.portion),
      };
      const names = Object.keys(row);
      run(`INSERT INTO versions (${names.join()}) VALUES (${names.map(() => '?').join()})`, ...Object.values(row));
      run('UPDATE datasets SET versionId = ? WHERE id = ?', version.id, datasetId);
      if (!file) return;
      const files = JSON.stringify([...this.importedFiles(datasetId).filter(({ path }) => path !== file.path), file]);
      run("UPDATE datasets SET source = json_set(source, '$.files', json(?)) WHERE id = ?", files, datasetId);
    });
  }

  update(id: string, { name, source, versionId, tags, incrementalColumn }: Change): Promise<void> {
    return this.catalog.write((run) => {
      const dataset = this.get(id);
      if (name !== undefined && this.isTaken(name, id))
        throw new AssayError('conflict', `There is already a dataset named ${name}.`);
      if (versionId && !this.versionsOf(id).some((version) => version.id === versionId))
        throw new AssayError('not_found', `${dataset.name} has no such version.`);
      const { files, unreadSince } = this.storedSource(id);
      run(
        'UPDATE datasets SET name = ?, source = ?, versionId = ?, tags = ?, incrementalColumn = ? WHERE id = ?',
        name ?? dataset.name,
        JSON.stringify({ ...(source ?? dataset.source), files, unreadSince }),
        versionId ?? dataset.version.id,
        JSON.stringify(tags ? withoutRepeats(tags) : dataset.tags),
        incrementalColumn === undefined ? dataset.incrementalColumn : incrementalColumn,
        id,
      );
      // Checks name the other datasets that they look at.
      for (const field of name === undefined ? [] : ['$.spec.params.dataset', '$.spec.join.dataset']) {
        const rename = 'UPDATE checks SET record = json_set(record, ?1, ?2) WHERE record ->> ?1 = ?3 COLLATE NOCASE';
        run(rename, field, name!, dataset.name);
      }
    });
  }

  setProfile(
    versionId: string,
    profileId: string,
    { profileScore, countRows, countVariables }: Profile,
    columnSettings: StoredVersion['columnSettings'],
  ): Promise<void> {
    return this.catalog.write((run) =>
      run(
        'UPDATE versions SET profileId = ?, profileScore = ?, countRows = ?, countVariables = ?, columnSettings = ? WHERE id = ?',
        profileId,
        profileScore,
        countRows,
        countVariables,
        JSON.stringify(columnSettings),
        versionId,
      ),
    );
  }

  /** Throws if deleting these versions would leave none, or would leave one without the version that it was made from. */
  checkDeletable(datasetId: string, versionIds: string[]): void {
    const versions = this.versionsOf(datasetId);
    const rest = versions.filter(({ id }) => !versionIds.includes(id));
    if (versionIds.some((id) => !versions.some((version) => version.id === id)))
      throw new AssayError('not_found', `${this.get(datasetId).name} has no such version.`);
    if (rest.length === 0)
      throw new AssayError('conflict', 'A dataset cannot be left with no version. Delete the dataset instead.');
    const child = rest.find(({ madeFrom }) => madeFrom && versionIds.includes(madeFrom));
    if (!child) return;
    const message = `Version ${child.number} was made from version ${this.version(child.madeFrom!).number}. Delete it too, or neither.`;
    throw new AssayError('conflict', message);
  }

  /** If it is in use, the one that it was made from takes its place, or else the latest of the rest. */
  deleteVersion(datasetId: string, versionId: string): Promise<void> {
    return this.catalog.write((run) => {
      this.checkDeletable(datasetId, [versionId]);
      const next =
        this.version(versionId).madeFrom ?? this.versionsOf(datasetId).findLast(({ id }) => id !== versionId)!.id;
      run('UPDATE datasets SET versionId = ? WHERE versionId = ?', next, versionId);
      run('DELETE FROM versions WHERE id = ?', versionId);
    });
  }

  delete(id: string): Promise<void> {
    return this.catalog.erase((run) => run('DELETE FROM datasets WHERE id = ?', id));
  }

  private storedSource(id: string): StoredSource {
    return this.catalog.documents<StoredSource>('SELECT source FROM datasets WHERE id = ?', id)[0] ?? {};
  }

  private versionRow(id: string): VersionRow {
    const [row] = this.catalog.all<VersionRow>('SELECT * FROM versions WHERE id = ?', id);
    if (!row) throw new AssayError('not_found', 'That version does not exist. It may have been deleted.');
    return row;
  }

  private toDataset({ versionId, source, tags, ...row }: DatasetRow): StoredDataset {
    const { files, unreadSince, ...details } = JSON.parse(source) as StoredSource;
    return {
      ...row,
      source: details,
      tags: JSON.parse(tags) as string[],
      version: this.version(versionId),
    };
  }

  private isTaken(name: string, exceptBy = ''): boolean {
    return (
      this.catalog.all('SELECT 1 FROM datasets WHERE name = ? COLLATE NOCASE AND id <> ?', name, exceptBy).length > 0
    );
  }

  private freeName(wanted: string): string {
    let name = wanted;
    for (let copy = 2; this.isTaken(name); copy++) name = `${wanted} (${copy})`;
    return name;
  }
}
