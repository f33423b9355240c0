import workerpool from 'workerpool';
import type { Size } from '@shared/charts/frame';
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
  listSqlite,
  dumpSqlite,
};
export type Tasks = typeof tasks;

workerpool.worker(tasks);
