import type { Dataset, Version } from '@shared/datasets/dataset';
import { AssayError, existing } from '@shared/errors';
import type { ColumnSettings, Profile } from '@shared/columns/profile';
import type { StepEffect } from '@shared/steps/step';
import { counted } from '@shared/wording';
import type { Permissions } from '../engine/export/permissions';
import type { Catalog, Run } from './catalog';
import type { Steps, StoredStep } from './steps';

export interface StoredVersion extends Omit<Version, 'analysis' | 'stepId' | 'deliveryId'> {
  /** The stored file. Versions that read one file in different ways share it. */
  fileId: string;
  /** The file that holds its rows, if it was made from another version and could not be made again. */
  snapshotId: string | null;
  step: {
    id: string;
    /** A digest of what the step's result depends on, besides the parent's rows. */
    basis: string;
    /** The stored result that is its `Pinned`. A version with a snapshot has none. */
    pinId: string | null;
    effect: StepEffect;
  } | null;
  profileId: string;
  /** For one that an operation read: the same for the same rows, read in the same way. */
  fingerprint: string | null;
  /** By column name. A delivery's are the user's, and a step may add to its parent's. */
  columnSettings: [string, ColumnSettings][];
}

export interface StoredDataset extends Omit<Dataset, 'version' | 'verdict'> {
  version: StoredVersion;
}

/** A file of the user's, as it was when it was imported. */
export interface ImportedFile extends Permissions {
  path: string;
}

export type NewDataset = Pick<Dataset, 'name' | 'source'> & Partial<Pick<Dataset, 'datastoreId' | 'tableName'>>;
type Details = Partial<Pick<Dataset, 'name' | 'source' | 'tags' | 'incrementalColumn'>>;

/** One move of a dataset to another version in use. */
export interface Advance extends Pick<Dataset, 'misfit'> {
  /** The version that must still be in use, or the dataset to make, under a name that is free. */
  from: string | NewDataset;
  to: string;
  /** New versions, parents first, and those whose settings and profile have changed. */
  versions: StoredVersion[];
  steps: StoredStep[];
  imported?: ImportedFile;
}

type AsRow<Record, Json extends keyof Record> = Omit<Record, Json> & { [Key in Json]: string };
const jsonColumns = ['settings', 'columnSettings', 'declaredTypes', 'portion', 'step'] as const;
type VersionRow = AsRow<StoredVersion, (typeof jsonColumns)[number]> & { datasetId: string };
type DatasetRow = AsRow<Omit<Dataset, 'version' | 'verdict'>, 'source' | 'tags' | 'misfit'> & {
  versionId: string;
  importedFiles: string;
  /** The stored file that was in use when the datastore failed to give the table. */
  unreadSince: string | null;
};

const toVersion = ({ datasetId, ...row }: VersionRow): StoredVersion => ({
  ...row,
  settings: JSON.parse(row.settings) as Version['settings'],
  columnSettings: JSON.parse(row.columnSettings) as StoredVersion['columnSettings'],
  declaredTypes: JSON.parse(row.declaredTypes) as Version['declaredTypes'],
  portion: JSON.parse(row.portion) as Version['portion'],
  step: JSON.parse(row.step) as StoredVersion['step'],
});

export const describedBy = (profileId: string, { countRows, countVariables, profileScore }: Profile) =>
  ({ profileId, countRows, countVariables, profileScore }) satisfies Partial<StoredVersion>;

export const filesOf = ({ id, fileId, snapshotId, profileId, step }: StoredVersion): string[] =>
  [id, fileId, snapshotId, profileId, step?.id, step?.pinId].flatMap((each) => each ?? []);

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
  constructor(
    private readonly catalog: Catalog,
    private readonly steps: Steps,
  ) {}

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
    return existing(this.find(id), 'dataset');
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

  /** A version, the one that it was made from, and so on back to the import. */
  lineOf(version: StoredVersion): StoredVersion[] {
    return [version, ...(version.madeFrom ? this.lineOf(this.version(version.madeFrom)) : [])];
  }

  /** The delivery that a version's steps started from. */
  deliveryOf(version: StoredVersion): StoredVersion {
    return version.step ? this.deliveryOf(this.version(version.madeFrom!)) : version;
  }

  /** Such as "delivery 2 after 3 steps", as the window has it. */
  nameOf(version: StoredVersion): string {
    const { id } = this.deliveryOf(version);
    const deliveries = this.versionsOf(this.versionRow(id).datasetId).filter(({ step }) => !step);
    const countSteps = this.lineOf(version).findIndex(({ step }) => !step);
    const number = deliveries.findIndex((each) => each.id === id) + 1;
    return `delivery ${number}${countSteps > 0 ? ` after ${counted(countSteps, 'step')}` : ''}`;
  }

  /** The user's column settings for a raw file, as a version's delivery has them. */
  fileSettingsOf(version: StoredVersion): StoredVersion['columnSettings'] {
    const delivery = this.deliveryOf(version);
    if (!delivery.madeFrom) return delivery.columnSettings;
    // An earlier release wrote the decimal point that its cleansing settled among the user's settings.
    const imported = settingsByName(this.lineOf(delivery).at(-1)!.columnSettings);
    return delivery.columnSettings.map(([name, settings]) => {
      const { decimalMark, ...rest } = settings;
      return [name, decimalMark === '.' ? { ...imported(name), ...rest } : settings];
    });
  }

  importedFiles(datasetId: string): ImportedFile[] {
    return this.catalog.documents<ImportedFile[]>('SELECT importedFiles FROM datasets WHERE id = ?', datasetId).flat();
  }

  /** Whether a version holds the last rows that a datastore gave before it failed to give the table. */
  hasUnreadSource({ id, fileId }: StoredVersion): boolean {
    const query = `SELECT 1 FROM versions v JOIN datasets d ON d.id = v.datasetId
      WHERE v.id = ? AND datastoreId IS NOT NULL AND unreadSince = ?`;
    return this.catalog.all(query, id, fileId).length > 0;
  }

  /** Records whether its datastore failed to give a dataset's table, and says whether that is news. */
  async setUnreadSource(id: string, isUnread: boolean): Promise<boolean> {
    const since = (isUnread && this.find(id)?.version.fileId) || null;
    if (this.catalog.all('SELECT 1 FROM datasets WHERE id = ? AND unreadSince IS NOT ?', id, since).length === 0)
      return false;
    await this.catalog.write((run) => run('UPDATE datasets SET unreadSince = ? WHERE id = ?', since, id));
    return true;
  }

  /** The ids of every stored file that is in use. */
  fileIds(): string[] {
    const query = `SELECT id, fileId, snapshotId, profileId, step ->> 'id' AS stepId, step ->> 'pinId' AS pinId FROM versions`;
    return [...this.catalog.all<object>(query), ...this.catalog.all<object>('SELECT id FROM steps')].flatMap((row) =>
      (Object.values(row) as (string | null)[]).flatMap((id) => id ?? []),
    );
  }

  /** The only way to change the version in use. It is refused if another change got there first. */
  advance(datasetId: string, { from, to, versions, steps, misfit, imported }: Advance): Promise<void> {
    return this.catalog.write((run) => {
      if (typeof from !== 'string')
        run(
          'INSERT INTO datasets (id, name, createdAt, source, versionId, datastoreId, tableName) VALUES (?, ?, ?, ?, ?, ?, ?)',
          datasetId,
          this.freeName(from.name),
          versions[0]!.createdAt,
          JSON.stringify(from.source),
          to,
          from.datastoreId ?? null,
          from.tableName ?? null,
        );
      else if (this.get(datasetId).version.id !== from)
        throw new AssayError('conflict', `${this.get(datasetId).name} has changed meanwhile. Try again.`);
      for (const version of versions) this.saveVersion(run, datasetId, version);
      this.steps.save(run, datasetId, steps);
      const files = this.importedFiles(datasetId).filter(({ path }) => path !== imported?.path);
      run(
        'UPDATE datasets SET versionId = ?, misfit = ?, importedFiles = ? WHERE id = ?',
        to,
        JSON.stringify(misfit),
        JSON.stringify(imported ? [...files, imported] : files),
        datasetId,
      );
    });
  }

  update(id: string, { name, source, tags, incrementalColumn }: Details): Promise<void> {
    return this.catalog.write((run) => {
      const dataset = this.get(id);
      if (name !== undefined && this.isTaken(name, id))
        throw new AssayError('conflict', `There is already a dataset named ${name}.`);
      run(
        'UPDATE datasets SET name = ?, source = ?, tags = ?, incrementalColumn = ? WHERE id = ?',
        name ?? dataset.name,
        JSON.stringify(source ?? dataset.source),
        JSON.stringify(tags ? withoutRepeats(tags) : dataset.tags),
        incrementalColumn === undefined ? dataset.incrementalColumn : incrementalColumn,
        id,
      );
      // Checks and steps name the other datasets that they look at.
      for (const table of name === undefined ? [] : ['checks', 'steps'])
        for (const field of ['$.spec.params.dataset', '$.spec.join.dataset']) {
          const rename = `UPDATE ${table} SET record = json_set(record, ?1, ?2) WHERE record ->> ?1 = ?3 COLLATE NOCASE`;
          run(rename, field, name!, dataset.name);
        }
    });
  }

  setProfile(versionId: string, profileId: string, profile: Profile): Promise<void> {
    return this.catalog.write((run) => {
      const version = { ...this.version(versionId), ...describedBy(profileId, profile) };
      this.saveVersion(run, this.versionRow(versionId).datasetId, version);
      run('DELETE FROM staleProfiles WHERE versionId = ?', versionId);
    });
  }

  /** The versions whose column settings a migration changed, and those that their profiles were measured with. */
  staleProfiles(): { versionId: string; measuredWith: StoredVersion['columnSettings'] }[] {
    return this.catalog.documents(
      `SELECT json_object('versionId', versionId, 'measuredWith', json(measuredWith)) FROM staleProfiles`,
    );
  }

  deleteVersions(datasetId: string, ids: string[]): Promise<void> {
    return this.catalog.write((run) => {
      if (ids.includes(this.get(datasetId).version.id))
        throw new AssayError('conflict', 'The version in use cannot be deleted.');
      run('DELETE FROM versions WHERE id IN (SELECT value FROM json_each(?))', JSON.stringify(ids));
    });
  }

  delete(id: string): Promise<void> {
    return this.catalog.erase((run) => run('DELETE FROM datasets WHERE id = ?', id));
  }

  private saveVersion(run: Run, datasetId: string, version: StoredVersion): void {
    const json = Object.fromEntries(jsonColumns.map((name) => [name, JSON.stringify(version[name])]));
    const row = { ...version, ...json, datasetId } as unknown as VersionRow;
    const names = Object.keys(row);
    run(
      `INSERT INTO versions (${names.join()}) VALUES (${names.map(() => '?').join()})
        ON CONFLICT (id) DO UPDATE SET ${names.map((name) => `${name} = excluded.${name}`).join()}`,
      ...Object.values(row),
    );
  }

  private versionRow(id: string): VersionRow {
    return existing(this.catalog.all<VersionRow>('SELECT * FROM versions WHERE id = ?', id)[0], 'version');
  }

  private toDataset({
    versionId,
    source,
    tags,
    misfit,
    importedFiles,
    unreadSince,
    ...row
  }: DatasetRow): StoredDataset {
    return {
      ...row,
      source: JSON.parse(source) as Dataset['source'],
      misfit: JSON.parse(misfit) as Dataset['misfit'],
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
