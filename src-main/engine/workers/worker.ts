import workerpool from 'workerpool';
import type { Size } from '@shared/charts/frame';
import { sortByKey } from '../matching/blocking';
import { groupLinks } from '../matching/group';
import { learn } from '../matching/learn';
import { linkPairs } from '../matching/link';
import { encodeField } from '../matching/records';
import type * as cleansing from '../rules/cleansers/judge';
import { associate } from '../statistics/association';
import { assignAll } from '../statistics/cluster-summary';
import { fitOnce } from '../statistics/kmeans';
import { standardise } from '../statistics/points';
import { rank } from '../statistics/ranks';
import { scatterOf } from '../statistics/scatter';
import { silhouette } from '../statistics/silhouette';
import type { Drawable } from '../statistics/svg';
import { dumpSqlite, listSqlite } from '../stores/sqlite-reader';

const svgOf = async (result: Drawable, size: Size) => (await import('../statistics/svg')).svgOf(result, size);
const judgeOnThread: typeof cleansing.judgeOnThread = async (...input) =>
  (await import('../rules/cleansers/judge')).judgeOnThread(...input);

const matching = { encodeField, sortByKey, learn, linkPairs, groupLinks };

/** What a worker thread can do. This file is bundled apart, so nothing that it imports may reach DuckDB. */
const tasks = {
  rank,
  associate,
  scatterOf,
  standardise,
  fitOnce,
  assignAll,
  silhouette,
  svgOf,
  judgeOnThread,
  ...matching,
  listSqlite,
  dumpSqlite,
};
export type Tasks = typeof tasks;

workerpool.worker(tasks);
