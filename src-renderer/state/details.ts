import type { DatasetDetail } from '@shared/datasets/dataset';
import { carryView } from '../datasets/carry-view';
import { onAnswer } from './query-client';
import { changeView, viewOf } from './views';

const revisions = new Map<string, { number: number; detail: DatasetDetail }>();

/** A number that rises whenever the version in use, or the reading of one of its columns, changes. */
export const revisionOf = ({ id }: DatasetDetail): number => revisions.get(id)?.number ?? 0;

const stampOf = ({ version, profile }: DatasetDetail) =>
  JSON.stringify([version.id, profile.variables.map(({ reading }) => reading)]);

onAnswer('datasets.get', (detail) => {
  const before = revisions.get(detail.id);
  if (before && stampOf(before.detail) === stampOf(detail)) return;
  revisions.set(detail.id, { number: revisionOf(detail) + 1, detail });
  if (before) changeView(detail.id, carryView(viewOf(detail.id), before.detail, detail));
});
