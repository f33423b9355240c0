import { hash, randomUUID } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import { datasetsNamedBy } from '@shared/checks/check';
import { readingIn, withReading, type Profile } from '@shared/columns/profile';
import { AssayError } from '@shared/errors';
import { logged } from '@shared/log';
import type { RuleDefinition } from '@shared/rules/rule';
import { rescoreProfile, reviseProfile } from '../../engine/profile/profile';
import type { ProfiledTable } from '../../engine/rows/filters';
import type { Retained, Session } from '../../engine/sql/session';
import { saveSnapshot } from '../../engine/sql/snapshot';
import type { Table } from '../../engine/sql/table';
import type { StepInput, StepOutput } from '../../engine/steps/kind';
import { describedBy, settingsByName, type StoredDataset, type StoredVersion } from '../../workspace/datasets';
import { syncFile } from '../../workspace/files';
import type { Pinned, StoredStep } from '../../workspace/steps';
import type { Context } from '../context';
import { removeUnused } from '../datasets/removal';
import type { NewDelivery } from './update';

/** What a step uses besides its table. */
interface Dependencies {
  rules: RuleDefinition[];
  datasets: StoredDataset[];
  /** A digest of those, and of how the table's columns are read. A version with the same one can be reused. */
  basis: string;
}

const readingsOf = ({ columnSettings }: StoredVersion) =>
  columnSettings
    .flatMap(([name, settings]) => {
      const reading = JSON.stringify(readingIn(settings));
      return reading === '{}' ? [] : [name + reading];
    })
    .sort();
const readsAlike = (a: StoredVersion, b: StoredVersion) => isDeepStrictEqual(readingsOf(a), readingsOf(b));

/** Goes from a delivery through steps, one version at a time. It saves nothing in the catalog. */
export class Replay {
  /** The version that it has reached. */
  version: StoredVersion;
  /** The versions that it made or revised, parents first. */
  readonly changed: StoredVersion[] = [];

  private readonly stored: StoredVersion[];
  private lastNumber: number;
  private readonly newDeliveryRows?: Retained<Table>;
  /** The rows of `version`, once they are needed. */
  private rows?: Retained<Table>;
  private lastStepRan = false;
  /** The stored files that it wrote or replaced. Those that nothing names at the end are removed. */
  private readonly files: string[] = [];

  constructor(
    private readonly context: Context,
    private readonly session: Session,
    private readonly datasetId: string,
    start: StoredVersion | NewDelivery,
  ) {
    this.stored = context.datasets.versionsOf(datasetId);
    this.lastNumber = this.stored.at(-1)?.number ?? 0;
    this.version = 'table' in start ? { ...start.version, number: ++this.lastNumber } : start;
    if (!('table' in start)) return;
    this.changed.push(this.version);
    this.files.push(this.version.profileId);
    this.newDeliveryRows = context.tables.hold(start.table);
    this.rows = context.tables.hold(start.table);
  }

  /** Gives the version other column settings. Its rows are needed only if a column is read differently. */
  async configure(columnSettings: StoredVersion['columnSettings']): Promise<void> {
    const { version } = this;
    if (isDeepStrictEqual(columnSettings, version.columnSettings)) return;
    const revised = { ...version, columnSettings };
    const after = settingsByName(columnSettings, version.declaredTypes);
    const before = settingsByName(version.columnSettings, version.declaredTypes);
    const profile = readsAlike(revised, version)
      ? rescoreProfile(await this.profile(), after)
      : await reviseProfile(this.session, await this.table(), await this.profile(), before, after);
    this.files.push(this.version.profileId);
    this.version = { ...revised, ...describedBy(await this.put(profile), profile) };
    this.changed.push(this.version);
  }

  /**
   * Moves to a step's result, or stays and returns the reason why the step does not fit. With `onlyIfItChanges`, it also
   * stays if the step changes nothing.
   */
  async apply(step: StoredStep, onlyIfItChanges = false): Promise<string | void> {
    const dependencies = this.dependenciesOf(step);
    const earlier = this.earlierResult(step, dependencies.basis);
    if (earlier) return this.reuse(earlier);

    const { runStep } = await import('../../engine/steps/run');
    await using session = this.session.scope();
    const input = await this.inputFor(session, dependencies);
    const output = await runStep(await this.context.steps.definitionOf(step), input).catch((error: unknown) => {
      session.signal?.throwIfAborted();
      if (error instanceof AssayError) return error.message;
      throw error;
    });
    if (typeof output === 'string') return output;
    if (onlyIfItChanges && output.table.name === input.table.name && !output.settles?.length) return;
    const version = await this.newVersion(step, dependencies, input, output);
    this.changed.push(version);
    await this.moveTo(version, this.context.tables.hold(output.table));
  }

  /** Once its versions are saved, gives their tables to the cache. */
  async cacheTables(): Promise<void> {
    if (this.newDeliveryRows) await this.context.tables.adopt(this.changed[0]!, this.newDeliveryRows.value);
    if (this.lastStepRan) await this.context.tables.adopt(this.version, this.rows!.value);
  }

  async [Symbol.asyncDispose](): Promise<void> {
    await this.rows?.close();
    await this.newDeliveryRows?.close();
    await removeUnused(this.context, this.files).catch(logged('Removing unused files'));
  }

  private dependenciesOf({ spec }: StoredStep): Dependencies {
    const rules = [spec && this.context.rules.named(spec.rule)?.published].flatMap((rule) => rule ?? []);
    const datasets = (spec ? datasetsNamedBy(spec) : []).flatMap((name) => this.context.datasets.named(name) ?? []);
    const parts = [
      spec,
      rules.map(({ description, examples, ...logic }) => logic),
      readingsOf(this.version),
      datasets.filter(({ id }) => id !== this.datasetId).map(({ version }) => [version.id, readingsOf(version)]),
    ];
    return { rules, datasets, basis: hash('sha256', JSON.stringify(parts), 'base64url').slice(0, 22) };
  }

  /** The stored version that the step made of this one, if running it again would give the same. */
  private earlierResult({ id, spec }: StoredStep, basis: string): StoredVersion | undefined {
    return this.stored.find((version) => {
      if (version.madeFrom !== this.version.id || version.step?.id !== id) return false;
      // Format 1 recorded no basis.
      return version.step.basis ? version.step.basis === basis : !spec && readsAlike(version, this.version);
    });
  }

  /** Its columns are read as they were, and scored as its parent's are now. */
  private async reuse(version: StoredVersion): Promise<void> {
    const [scoring, reading] = [settingsByName(this.version.columnSettings), settingsByName(version.columnSettings)];
    const names = new Set([...version.columnSettings, ...this.version.columnSettings].map(([name]) => name));
    await this.moveTo(version);
    await this.configure([...names].map((name) => [name, withReading(scoring(name), reading(name))]));
  }

  /** The other datasets' tables last as long as `session`. */
  private async inputFor(session: Session, { rules, datasets }: Dependencies): Promise<StepInput> {
    const { tables } = this.context;
    const [rows, profile] = [await this.table(), await this.profile()];
    const table = { ...rows, variables: profile.variables };
    const hold = (other: ProfiledTable) => {
      session.defer(tables.hold(other).close);
      return Promise.resolve(other);
    };
    const byName = new Map<string, ProfiledTable>();
    for (const { id, name, version } of datasets)
      byName.set(name.toLowerCase(), id === this.datasetId ? table : await tables.use(version, hold));
    return { session, table, profile, now: this.context.now(), rules, datasets: byName };
  }

  /** Measures a step's result, and stores what is needed to get its rows again. */
  private async newVersion(
    { id, spec, sentence }: StoredStep,
    { rules, datasets, basis }: Dependencies,
    input: StepInput,
    output: StepOutput,
  ): Promise<StoredVersion> {
    const { profileAfter } = await import('../../engine/steps/run');
    const { table, settles = [], ...reported } = output;
    const parent = this.version;
    const settings = new Map(parent.columnSettings);
    for (const [name, settled] of settles) settings.set(name, { ...settings.get(name), ...settled });
    const profile = await profileAfter(input, output, settingsByName([...settings], parent.declaredTypes));
    // Another dataset's version may be deleted, so what was made with its help could not be made again.
    const snapshotId = datasets.length > 0 && this.context.durable ? await this.snapshot(table) : null;
    const [profileId, pinId] = await Promise.all([
      this.put(profile),
      snapshotId ? null : this.put({ spec, rules, profile: input.profile } satisfies Pinned),
    ]);
    const countRemovedRows = Math.max(0, input.table.rowCount - table.rowCount);
    const effect = { countChangedCells: 0, countRemovedRows, countUnmatched: 0, columns: [], ...reported };
    return {
      ...parent,
      id: randomUUID(),
      number: ++this.lastNumber,
      createdAt: input.now,
      label: sentence,
      madeFrom: parent.id,
      snapshotId,
      fingerprint: null,
      columnSettings: [...settings],
      step: { id, basis, pinId, effect },
      ...describedBy(profileId, profile),
    };
  }

  /** `rows` are given if a step has just made them. */
  private async moveTo(version: StoredVersion, rows?: Retained<Table>): Promise<void> {
    const left = this.rows;
    [this.version, this.rows, this.lastStepRan] = [version, rows, rows !== undefined];
    await left?.close();
  }

  private async table(): Promise<Table> {
    const { datasets, tables } = this.context;
    if (this.rows) return this.rows.value;
    const { id, profileId } = datasets.version(this.version.id);
    this.rows = await tables.use(this.version, (table) => Promise.resolve(tables.hold(table)));
    // Rows that this release reads differently have just got a new profile.
    if (datasets.version(id).profileId !== profileId && this.version.profileId === profileId)
      this.version = datasets.version(id);
    return this.rows.value;
  }

  private profile(): Promise<Profile> {
    return this.context.results.profileOf(this.version);
  }

  private async put(result: object): Promise<string> {
    const id = await this.context.results.put(result);
    this.files.push(id);
    return id;
  }

  private async snapshot(table: Table): Promise<string> {
    const id = randomUUID();
    this.files.push(id);
    await saveSnapshot(this.session, table, this.context.tables.originalPath(id));
    await syncFile(this.context.tables.originalPath(id));
    return id;
  }
}
