import { hash, randomUUID } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import { datasetsNamedBy } from '@shared/checks/check';
import { readingIn, withReading, type Profile } from '@shared/columns/profile';
import { AssayError } from '@shared/errors';
import { logged } from '@shared/log';
import { rescoreProfile, reviseProfile } from '../../engine/profile/profile';
import type { ProfiledTable } from '../../engine/rows/filters';
import type { Retained, Session } from '../../engine/sql/session';
import { saveSnapshot } from '../../engine/sql/snapshot';
import type { Table } from '../../engine/sql/table';
import { describedBy, settingsByName, type StoredVersion } from '../../workspace/datasets';
import { syncFile } from '../../workspace/files';
import type { Pinned, StoredStep } from '../../workspace/steps';
import type { Context } from '../context';
import { removeUnused } from '../datasets/removal';
import type { Arrival } from './update';

export const needless = Symbol('needless');

type Settings = StoredVersion['columnSettings'];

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

  private readonly known: StoredVersion[];
  private lastNumber: number;
  private readonly arrived?: Retained<Table>;
  /** The rows of `version`, once they are needed. */
  private rows?: Retained<Table>;
  private isMade = false;
  /** The stored files that it wrote or replaced. Those that nothing names at the end are removed. */
  private readonly files: string[] = [];

  constructor(
    private readonly context: Context,
    private readonly session: Session,
    private readonly datasetId: string,
    start: StoredVersion | Arrival,
  ) {
    this.known = context.datasets.versionsOf(datasetId);
    this.lastNumber = this.known.at(-1)?.number ?? 0;
    this.version = 'table' in start ? { ...start.version, number: ++this.lastNumber } : start;
    if (!('table' in start)) return;
    this.changed.push(this.version);
    this.files.push(this.version.profileId);
    [this.arrived, this.rows] = [context.tables.hold(start.table), context.tables.hold(start.table)];
  }

  /** Gives the version other column settings. Its rows are needed only if a column is read differently. */
  async configure(columnSettings: Settings): Promise<void> {
    const { version } = this;
    if (isDeepStrictEqual(columnSettings, version.columnSettings)) return;
    const revised = { ...version, columnSettings };
    const after = settingsByName(columnSettings, version.declaredTypes);
    const before = settingsByName(version.columnSettings, version.declaredTypes);
    const profile = readsAlike(revised, version)
      ? rescoreProfile(await this.profile(), after)
      : await reviseProfile(this.session, await this.table(), await this.profile(), before, after);
    this.files.push(this.version.profileId);
    this.changed.push((this.version = { ...revised, ...describedBy(await this.put(profile), profile) }));
  }

  /** Moves on by one step, or gives the reason why it does not fit. A step that `isRepeat` is `needless` if it changes nothing. */
  async take(step: StoredStep, isRepeat: boolean): Promise<string | typeof needless | void> {
    const { datasets, rules: library, steps, tables } = this.context;
    const { spec } = step;
    const rules = [spec && library.named(spec.rule)?.published].flatMap((rule) => rule ?? []);
    const named = (spec ? datasetsNamedBy(spec) : []).flatMap((name) => datasets.named(name) ?? []);
    const others = named.filter(({ id }) => id !== this.datasetId);
    const dependencies = [
      spec,
      rules.map(({ description, examples, ...logic }) => logic),
      readingsOf(this.version),
      others.map(({ version }) => [version.id, readingsOf(version)]),
    ];
    const basis = hash('sha256', JSON.stringify(dependencies), 'base64url').slice(0, 22);
    // Format 1 recorded no basis.
    const holds = (version: StoredVersion) =>
      version.step!.basis ? version.step!.basis === basis : !spec && readsAlike(version, this.version);
    const same = this.known.find(
      (each) => each.madeFrom === this.version.id && each.step?.id === step.id && holds(each),
    );
    if (same) return this.reuse(same);

    const { runStep, profileAfter } = await import('../../engine/steps/run');
    const [rows, profile, now] = [await this.table(), await this.profile(), this.context.now()];
    const table = { ...rows, variables: profile.variables };
    await using session = this.session.scope();
    const lookups = new Map<string, ProfiledTable>(named.map(({ name }) => [name.toLowerCase(), table]));
    for (const { name, version } of others)
      await tables.use(version, (other) => {
        session.defer(tables.hold(other).close);
        return Promise.resolve(lookups.set(name.toLowerCase(), other));
      });
    const input = { session, table, profile, now, rules, datasets: lookups };
    const output = await runStep(await steps.definitionOf(step), input).catch((error: unknown) => {
      session.signal?.throwIfAborted();
      if (error instanceof AssayError) return error.message;
      throw error;
    });
    if (typeof output === 'string') return output;
    const { columns = [], countChangedCells = 0, countUnmatched = 0, settles = [] } = output;
    if (isRepeat && output.table.name === table.name && settles.length === 0) return needless;

    const parent = this.version;
    const settings = new Map(parent.columnSettings);
    for (const [name, settled] of settles) settings.set(name, { ...settings.get(name), ...settled });
    const measured = await profileAfter(input, output, settingsByName([...settings], parent.declaredTypes));
    // Another dataset's version may be deleted, so what was made with its help could not be made again.
    const snapshotId = named.length > 0 && this.context.durable ? await this.snapshot(output.table) : null;
    const [profileId, pinId] = await Promise.all([
      this.put(measured),
      snapshotId ? null : this.put({ spec, rules, profile } satisfies Pinned),
    ]);
    const countRemovedRows = Math.max(0, table.rowCount - output.table.rowCount);
    const effect = { countChangedCells, countRemovedRows, countUnmatched, columns };
    const version = {
      ...parent,
      id: randomUUID(),
      number: ++this.lastNumber,
      createdAt: now,
      label: step.sentence,
      madeFrom: parent.id,
      snapshotId,
      fingerprint: null,
      columnSettings: [...settings],
      step: { id: step.id, basis, pinId, effect },
      ...describedBy(profileId, measured),
    };
    this.changed.push(version);
    await this.moveTo(version, tables.hold(output.table));
  }

  /** Once its versions are saved, gives their tables to the cache. */
  async handOver(): Promise<void> {
    if (this.arrived) await this.context.tables.adopt(this.changed[0]!, this.arrived.value);
    if (this.isMade) await this.context.tables.adopt(this.version, this.rows!.value);
  }

  async [Symbol.asyncDispose](): Promise<void> {
    await this.rows?.close();
    await this.arrived?.close();
    await removeUnused(this.context, this.files).catch(logged('Removing unused files'));
  }

  /** Its columns are read as they were, and scored as its parent's are now. */
  private async reuse(version: StoredVersion): Promise<void> {
    const [scoring, reading] = [settingsByName(this.version.columnSettings), settingsByName(version.columnSettings)];
    const names = new Set([...version.columnSettings, ...this.version.columnSettings].map(([name]) => name));
    await this.moveTo(version);
    await this.configure([...names].map((name) => [name, withReading(scoring(name), reading(name))]));
  }

  private async moveTo(version: StoredVersion, rows?: Retained<Table>): Promise<void> {
    const left = this.rows;
    [this.version, this.rows, this.isMade] = [version, rows, rows !== undefined];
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
    return this.context.results.get<Profile>(this.version.profileId);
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
