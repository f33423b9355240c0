import { isDeepStrictEqual } from 'node:util';
import type { Profile, Variable } from '@shared/columns/profile';
import { profileTable, reviseProfile, type SettingsOf } from '../../engine/profile/profile';
import { latestYear } from '../../engine/values/date';
import { settingsByName, type StoredVersion } from '../../workspace/datasets';
import { release, type Rebuilt } from '../../workspace/tables';
import type { Context } from '../context';
import { recheck } from './follow-up';

/** The exact measures of a column, which tell whether its cells are the same. */
function signatureOf(variable: Variable): unknown {
  const { name, countMissing, countMismatched, countDistinct, min, max, minLength, maxLength, topValues } = variable;
  const patterns = variable.patterns.map(({ pattern, count }) => [pattern, count]);
  return [name, countMissing, countMismatched, countDistinct, min, max, minLength, maxLength, topValues, patterns];
}

/** Whether a profile is true of a table. Its columns are measured with the types that they had then. */
async function describes(stored: Profile, { session, table }: Rebuilt): Promise<boolean> {
  const names = stored.variables.map(({ name }) => name);
  if (table.rowCount !== stored.countRows || !isDeepStrictEqual(table.columns, names)) return false;
  const readings = new Map(stored.variables.map(({ name, reading }) => [name, reading]));
  const asThen: SettingsOf = (name) => {
    const { type, decimalMark, dateOrder, lastYear = latestYear } = readings.get(name)!;
    return type === 'empty' ? {} : { type, decimalMark, dateOrder, lastYear };
  };
  const { variables } = await profileTable(session, table, stored, asThen);
  const [now, then] = [variables, stored.variables].map((all) => JSON.stringify(all.map(signatureOf)));
  return now === then;
}

/**
 * A version that another release imported has been rebuilt, from its file or by its step. If that gave
 * other cells, the version gets a profile of those, and loses what was worked out from the old ones.
 */
export async function reconcile(context: Context, rebuilt: Rebuilt): Promise<void> {
  const { analyses, datasets, derived, results } = context;
  const { session, version, table } = rebuilt;
  const stored = await results.profileOf(version);
  if (await describes(stored, rebuilt)) return;

  // Rows from a datastore are kept as Parquet, whose report says nothing of how they were read.
  const report = rebuilt.report.format === stored.import.format ? rebuilt.report : stored.import;
  const note = {
    kind: 'read_again',
    message:
      'The stored file had to be read again, and this release of Assay reads it differently. The profile is new, and earlier runs of checks no longer show their rows.',
    count: 1,
  };
  const heading = { ...stored, import: { ...report, readBy: release, notes: [note, ...report.notes] } };
  const settingsOf = settingsByName(version.columnSettings, version.declaredTypes);
  const profile = await profileTable(session, table, heading, settingsOf);

  // The profile is replaced last, so that after a crash the difference is found again.
  await analyses.dropRowsOf(version.id);
  for (const id of derived.fileIds(version.id)) await results.delete(id);
  await results.putFor(profile, (id) => datasets.setProfile(version.id, id, profile));
  await results.delete(version.profileId);
  const dataset = datasets.withVersion(version.id);
  context.announce({ type: 'dataset', datasetId: dataset.id });
  if (dataset.version.id === version.id) await recheck(context, dataset.id);
}

/** Brings a version's profile in line with the column settings that a migration gave it. */
export async function reviseStaleProfile(
  { database, datasets, results, tables }: Context,
  { versionId, measuredWith }: { versionId: string; measuredWith: StoredVersion['columnSettings'] },
): Promise<void> {
  const version = datasets.version(versionId);
  const [before, after] = [measuredWith, version.columnSettings].map((each) =>
    settingsByName(each, version.declaredTypes),
  );
  await using session = database.background().scope();
  const revised = await tables.use(version, (table, profile) =>
    reviseProfile(session, table, profile, before!, after!),
  );
  await results.putFor(revised, (id) => datasets.setProfile(versionId, id, revised));
  await results.delete(version.profileId);
}
