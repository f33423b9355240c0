import type { DatasetDetail } from '@shared/datasets/dataset';
import { carryView, outlineOf, type Outline } from '../datasets/carry-view';
import { onAnswer } from './query-client';
import { changeView, viewOf } from './views';

const revisions = new Map<string, { number: number; stamp: string; outline: Outline }>();

/** A number that rises with the version in use, and with each column setting that decides which rows a filter picks. */
export const revisionOf = ({ id }: DatasetDetail): number => revisions.get(id)?.number ?? 0;

onAnswer('datasets.get', (detail) => {
  const { id, version, profile } = detail;
  const settings = profile.variables.map((column) => [column.reading, column.allowNull, column.shouldBeUnique]);
  const stamp = JSON.stringify([version.id, settings]);
  const before = revisions.get(id);
  if (before?.stamp === stamp) return;
  const outline = outlineOf(detail);
  revisions.set(id, { number: revisionOf(detail) + 1, stamp, outline });
  if (before) changeView(id, carryView(viewOf(id), before.outline, outline));
});
