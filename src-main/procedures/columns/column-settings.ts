import { AssayError } from '@shared/errors';
import type { ColumnSettings } from '@shared/columns/profile';
import { reviseProfile } from '../../engine/profile/profile';
import type { Session } from '../../engine/sql/session';
import { settingsByName } from '../../workspace/datasets';
import type { Context } from '../context';

/** Replaces the settings of some columns of the version in use, and brings its profile up to date. */
export async function configureColumns(
  { datasets, results, tables, announce }: Context,
  session: Session,
  datasetId: string,
  columns: { name: string; settings: ColumnSettings }[],
  ifUnknown: 'refuse' | 'ignore',
): Promise<void> {
  if (columns.length === 0) return;
  const { version } = datasets.get(datasetId);
  const settings = [
    ...new Map([...version.columnSettings, ...columns.map(({ name, settings }) => [name, settings] as const)]),
  ];
  const revised = await tables.use(version, (table, profile) => {
    const unknown = columns.find(({ name }) => !table.columns.includes(name));
    if (unknown && ifUnknown === 'refuse')
      throw new AssayError('invalid_input', `There is no column named ${unknown.name}.`);
    const before = settingsByName(version.columnSettings, version.declaredTypes);
    return reviseProfile(session, table, profile, before, settingsByName(settings, version.declaredTypes));
  });
  await results.putFor(revised, (profileId) => datasets.setProfile(version.id, profileId, revised, settings));
  announce({ type: 'dataset', datasetId });
  await results.delete(version.profileId);
}
