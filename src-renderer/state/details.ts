import type { DatasetDetail } from '@shared/datasets/dataset';
import type { RowFilter } from '@shared/rows/rows';
import { onAnswer } from './query-client';
import { changeView, columnOf, freshView, viewOf } from './views';

interface Revision {
  number: number;
  versionId: string;
  /** How each column is read, as JSON. */
  readings: string[];
}

const revisions = new Map<string, Revision>();

/** A number that rises whenever the version in use, or the reading of one of its columns, changes. */
export const revisionOf = ({ id }: DatasetDetail): number => revisions.get(id)?.number ?? 0;

/** Filters name columns and bins by position, so they do not outlive the version or the reading that they were made for. */
onAnswer('datasets.get', ({ id, version, profile }) => {
  const before = revisions.get(id);
  const readings = profile.variables.map(({ reading }) => JSON.stringify(reading));
  const isReadAlike = (column: number) => before?.readings[column] === readings[column];
  if (before?.versionId === version.id && readings.keys().every(isReadAlike)) return;
  revisions.set(id, { number: (before?.number ?? 0) + 1, versionId: version.id, readings });
  if (!before) return;

  const { tab, query, checkSection, openRun, problemSection } = viewOf(id);
  const holds = (filter: RowFilter) => columnOf(filter) === undefined || isReadAlike(columnOf(filter)!);
  if (before.versionId === version.id) changeView(id, { query: { ...query, filters: query.filters.filter(holds) } });
  else changeView(id, { ...freshView, tab, checkSection, openRun, problemSection });
});
