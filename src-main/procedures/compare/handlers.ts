import { indexOfName } from '@shared/columns/names';
import type { ComparedVersion, Comparison, RowChanges } from '@shared/compare/comparison';
import { AssayError } from '@shared/errors';
import type { ParsedInput } from '@shared/procedures';
import { comparisons } from '@shared/compare/procedures';
import type { Profile } from '@shared/columns/profile';
import { findKey, keyNamed, lineNumbersAmong } from '../../engine/compare/key';
import { pageOfDifferences } from '../../engine/compare/page';
import {
  columnChanges,
  differsInSettings,
  pairsOf,
  type Both,
  type Pair,
  type Tables,
} from '../../engine/compare/pairs';
import { countDifferences, findDifferences, type Differences, type RowMatching } from '../../engine/compare/rows';
import { findShifts } from '../../engine/compare/shifts';
import { traceRows } from '../../engine/compare/trace';
import { columnsOf } from '../../engine/facts/columns';
import type { Session } from '../../engine/sql/session';
import type { Sql } from '../../engine/sql/sql';
import type { Work } from '../../jobs/queue';
import type { StoredVersion } from '../../workspace/datasets';
import type { Context } from '../context';
import { family } from '../family';

type Request = ParsedInput<'comparisons.get'>;
type Located = StoredVersion & { heading: ComparedVersion };
type Versions = Both<Located>;
/** `profiles` tells how the columns were read. */
type Kept = Omit<Comparison, 'old' | 'new'> & { profiles: string };

function locate({ datasets }: Context, { datasetId, versionId }: Request['old']): Located {
  const dataset = datasets.get(datasetId);
  const versions = datasets.versionsOf(datasetId);
  const version = versions.find(({ id }) => id === (versionId ?? dataset.version.id));
  if (!version) throw new AssayError('not_found', `${dataset.name} has no such version.`);
  const { id, countRows, countVariables, profileScore } = version;
  const name = versions.length > 1 ? `${dataset.name}, ${datasets.nameOf(version)}` : dataset.name;
  return { ...version, heading: { datasetId, versionId: id, name, countRows, countVariables, profileScore } };
}

const versionsOf = (context: Context, request: Request): Versions => ({
  old: locate(context, request.old),
  new: locate(context, request.new),
});
const profilesOf = (versions: Versions) => `${versions.old.profileId} ${versions.new.profileId}`;
const kindOf = (versions: Versions) => `comparison with ${versions.old.id}`;

function useTables<T>(
  { tables }: Context,
  versions: Versions,
  work: (tables: Tables, pairs: Pair[], distinctRows: Both<number>) => Promise<T>,
): Promise<T> {
  return tables.use(versions.old, (old, oldProfile) =>
    tables.use(versions.new, (fresh, newProfile) => {
      const both = {
        old: { ...old, variables: columnsOf(oldProfile), settings: new Map(versions.old.columnSettings) },
        new: { ...fresh, variables: columnsOf(newProfile), settings: new Map(versions.new.columnSettings) },
      };
      return work(both, pairsOf(both), { old: distinctRows(oldProfile), new: distinctRows(newProfile) });
    }),
  );
}

/** The versions that lead from one to the other, oldest first. There are none unless one was made from the other. */
function lineBetween({ datasets }: Context, versions: Versions): StoredVersion[] {
  const [earlier, later] = [versions.old, versions.new].sort((a, b) => a.number - b.number);
  const line = datasets.lineOf(later!).reverse();
  const start = line.findIndex(({ id }) => id === earlier!.id);
  return start < 0 || earlier!.id === later!.id ? [] : line.slice(start);
}

/** A step keeps each row in its place unless it removes rows, so only such steps need following. */
async function traceAlong({ tables }: Context, session: Session, line: StoredVersion[]): Promise<Sql | undefined> {
  let traced: Sql | undefined;
  for (const [place, version] of line.slice(1).entries())
    if (version.countRows < line[place]!.countRows)
      traced = await tables.use(line[place]!, (before) =>
        tables.use(version, (after) => traceRows(session, before, after, traced)),
      );
  return traced;
}

const without = (pairs: Pair[], names: string[] = []) => pairs.filter(({ name }) => !names.includes(name));

const distinctRows = ({ countRows, countDuplicateRows }: Profile) => countRows - countDuplicateRows;

/** The rows that differ are kept for a while, for paging, and found again when they are no longer there. */
function useDifferences<T>(
  context: Context,
  session: Session,
  versions: Versions,
  [tables, pairs, matching]: [Tables, Pair[], RowMatching],
  work: (differences: Differences) => Promise<T>,
): Promise<T> {
  const key = JSON.stringify([
    profilesOf(versions),
    matching.matchedBy,
    matching.key.map(({ name }) => name),
    pairs.length,
  ]);
  const line = matching.matchedBy === 'position' ? lineBetween(context, versions) : [];
  const find = () =>
    session.retain(async (kept) => {
      await using scope = session.scope();
      const traced = await traceAlong(context, scope, line);
      return await findDifferences(kept, tables, pairs, { ...matching, traced });
    });
  return context.selections.use(key, find, (found) => work(found as Differences));
}

/** The key that the user last chose for the newer dataset, if both tables have its columns. */
function chosenKey({ comparisonKeys }: Context, versions: Versions, shared: string[]): string[] | undefined {
  const key = comparisonKeys.of(versions.new.heading.datasetId);
  return key?.every((name) => indexOfName(shared, name) >= 0) ? key : undefined;
}

async function lastRun({ derived }: Context, versions: Versions): Promise<Kept | undefined> {
  const kept = await derived.latest<Kept>(versions.new.id, kindOf(versions));
  return kept?.profiles === profilesOf(versions) ? kept : undefined;
}

/** One that found its own key lapses when the user chooses a key, though for another pair of versions. */
async function stored(context: Context, versions: Versions): Promise<Comparison | null> {
  const kept = await lastRun(context, versions);
  if (!kept) return null;
  if (!kept.rows.chosen && kept.rows.matchedBy !== 'position' && chosenKey(context, versions, kept.columns.shared))
    return null;
  const { profiles, ...found } = kept;
  return { old: versions.old.heading, new: versions.new.heading, ...found };
}

function compare(context: Context, { session, stage }: Work, versions: Versions, given?: string[] | null) {
  return useTables(context, versions, (tables, pairs, distinct) => {
    const [profiles, columns] = [profilesOf(versions), columnChanges(tables, pairs)];
    const isMadeFrom = lineBetween(context, versions).length > 0;
    // A key that was chosen for deliveries would take a row whose key a step has mended for two rows.
    const named = given === undefined && !isMadeFrom ? chosenKey(context, versions, columns.shared) : given;
    const compute = async (): Promise<Kept> => {
      const inPlace = !named && isMadeFrom;
      const key = named
        ? keyNamed(named, pairs, tables)
        : inPlace
          ? []
          : await findKey(session, tables, pairs, distinct);
      const { shifts, categories } =
        (await lastRun(context, versions)) ??
        (await findShifts(session, tables, pairs, stage('Comparing columns', 0.5)));
      stage('Comparing rows', 1);
      const matchedBy = inPlace ? 'position' : key.length > 0 ? 'key' : 'wholeRow';
      const keyNames = key.map(({ name }) => name);
      const uncompared = matchedBy === 'key' ? lineNumbersAmong(without(pairs, keyNames)) : [];
      const compared = without(pairs, uncompared);
      const counts = await useDifferences(context, session, versions, [tables, compared, { matchedBy, key }], (found) =>
        countDifferences(session, tables, compared, found),
      );
      const rows: RowChanges = { matchedBy, key: keyNames, chosen: Boolean(named), ...counts };
      if (uncompared.length > 0) rows.uncompared = uncompared;
      return {
        profiles,
        columns,
        shifts,
        categories,
        rows,
        settingsDiffer: pairs.some(differsInSettings) || undefined,
      };
    };
    const basis = { profiles, key: named ?? null };
    return context.derived.obtain(versions.new.id, kindOf(versions), basis, compute, versions.old.id);
  });
}

export default family(comparisons, {
  'comparisons.run'({ key, automatic, ...request }, context) {
    const asked = versionsOf(context, request);
    const title = `Compare ${asked.new.heading.name} with ${asked.old.heading.name}`;
    const job = { type: 'compare', title, datasetId: request.new.datasetId, requestedBy: context.user } as const;
    return context.jobs.add({ ...job, automatic }, async (work) => {
      // The columns may have been read anew while the job waited.
      await compare(context, work, versionsOf(context, { old: asked.old.heading, new: asked.new.heading }), key);
      if (key !== undefined) await context.comparisonKeys.set(request.new.datasetId, key);
    });
  },

  'comparisons.get': (request, context) => stored(context, versionsOf(context, request)),

  async 'comparisons.rows'(request, context) {
    const versions = versionsOf(context, request);
    const { rows } = (await stored(context, versions)) ?? {};
    if (!rows) throw new AssayError('not_found', 'These two have not been compared, as their columns are now read.');
    const session = context.database.interactive();
    return useTables(context, versions, (tables, shared) => {
      const pairs = without(shared, rows.uncompared);
      const matching = { matchedBy: rows.matchedBy, key: keyNamed(rows.key, pairs, tables) };
      return useDifferences(context, session, versions, [tables, pairs, matching], ({ name }) =>
        pageOfDifferences(session, tables, pairs, name, request),
      );
    });
  },
});
