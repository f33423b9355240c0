import type { StoredCheck } from '../../workspace/checks';
import type { StoredVersion } from '../../workspace/datasets';
import type { Context } from '../context';

/** A version, the one that it was made from, and so on back to the one that was imported. */
function lineOf(version: StoredVersion, versions: StoredVersion[]): StoredVersion[] {
  const parent = versions.find(({ id }) => id === version.madeFrom);
  return [version, ...(parent ? lineOf(parent, versions) : [])];
}

/** Archives the checks of the fixes that the version in use goes back past, and brings back those that it returns to. */
export async function followVersion({ datasets, checks, announce, now }: Context, datasetId: string): Promise<void> {
  if (!checks.of(datasetId).some(({ fix }) => fix)) return;
  const versions = datasets.versionsOf(datasetId);
  const line = lineOf(datasets.get(datasetId).version, versions);
  const imported = line.at(-1)!.number;
  const follow = (check: StoredCheck): StoredCheck => {
    if (!check.fix) return check;
    const { version, undoneAt } = check.fix;
    // A fix also holds for the deliveries that came while it stood.
    const holds =
      line.some(({ number }) => number === version) || (imported > version && imported <= (undoneAt ?? Infinity));
    if (!holds && check.status === 'active')
      return { ...check, status: 'archived', fix: { version, undoneAt: versions.at(-1)!.number }, updatedAt: now() };
    if (holds && undoneAt !== undefined) return { ...check, status: 'active', fix: { version }, updatedAt: now() };
    return check;
  };
  await checks.revise(datasetId, (stored) => stored.map(follow));
  announce({ type: 'checks', datasetId });
}
