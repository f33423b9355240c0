import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { afterAll, beforeAll, expect, test, vi } from 'vitest';
import { Database } from '../../src-main/engine/sql/database';
import { Session } from '../../src-main/engine/sql/session';
import { openAssay } from '../../src-main/procedures/assay';
import { RefCountedCache } from '../../src-main/workspace/ref-counted-cache';
import { driving, resources, scratch } from '../support/assay';
import { filesIn, orders, specs } from './host';
import { idle, jobKinds, jobStarters } from './jobs';

let assay, database, other;
const caches = new Set();
const steps = driving(() => assay, scratch());
const { call, load, finish, path, write } = steps;
const [folder, out, text] = [path('workspace'), path('out'), orders(100)];
const query = { sort: { column: 3, descending: true } };

/** Runs before each query but those that clear up. */
let beforeQuery;

beforeAll(async () => {
  const opened = vi.spyOn(Database, 'open');
  assay = await openAssay({ folder, resources });
  database = await opened.mock.results[0].value;
  const { connect } = Session.prototype;
  Session.prototype.connect = async function (work) {
    await beforeQuery?.();
    return connect.call(this, work);
  };
  const { use } = RefCountedCache.prototype;
  RefCountedCache.prototype.use = function (...given) {
    caches.add(this);
    return use.apply(this, given);
  };
  mkdirSync(out);
  other = await load(text);
});
afterAll(() => assay.close());

const moreWork = (datasetId) => ({
  'import of a ragged, compressed file': () => call('imports.start', { path: write(gzipSync(`${text}1,2,3,4,5,6\n`)) }),
  'preview of a file': () => call('imports.preview', { file: { path: write(text) }, settings: {} }),
  'sorted export': () => call('exports.table', { datasetId, query, path: path('out.csv') }),
  'preview of an export': () => call('exports.preview', { datasetId, query, limit: 5 }),
  'export of failing rows': async () => {
    const { analysisId } = (await finish(call('analyses.run', { datasetId, specs }))).result;
    return call('exports.failing', { analysisIds: [analysisId], path: path('out.csv') });
  },
  'sorted page': () => call('rows.page', { datasetId, query, offset: 0, limit: 5 }),
  'pair of columns': () => call('relations.pair', { datasetId, x: 2, y: 3 }),
});

/** What a cache holds is bounded, and must go when it is evicted. */
async function leftovers() {
  for (const cache of caches) for (const key of [...cache.entries.keys()]) await cache.evict(key);
  const tables = "SELECT sql FROM duckdb_tables() WHERE database_name = 'memory'";
  const found = await database.connect((connection) => connection.runAndReadAll(tables));
  return [...found.getRows().flat(), ...filesIn(join(folder, 'data/assay-scratch'))];
}
const expectNone = (when) => expect.poll(leftovers, { message: when, timeout: 10_000 }).toEqual([]);

async function cancelJobs() {
  for (const { id, endedAt } of await call('jobs.list')) if (!endedAt) void call('jobs.cancel', { jobId: id });
}

/** Does the work on a new dataset, with `disturb` before one of its queries, and gives the number of queries. */
async function attempt(kind, place, disturb) {
  const { id: datasetId } = await load(text);
  await cancelJobs();
  await idle(steps);
  await expectNone('before the work');
  const starters = jobStarters(steps, { datasetId, other: other.id, source: write(text), out });
  let count = 0;
  beforeQuery = () => ++count === place && disturb();
  const working = { ...starters, ...moreWork(datasetId) }[kind]().then((answer) => answer.status && finish(answer));
  await (disturb ? Promise.allSettled([working]) : working);
  beforeQuery = undefined;
  await cancelJobs();
  await idle(steps);
  await call('datasets.delete', { datasetId });
  await expectNone(`after ${disturb?.name ?? 'success'} at query ${place}`);
  return count;
}

const failure = () => Promise.reject(new Error('A query failed.'));

test.each([...jobKinds, ...Object.keys(moreWork())])(
  'no table or scratch file is left when this succeeds, fails or is cancelled: %s',
  { timeout: 180_000 },
  async (kind) => {
    const count = await attempt(kind);
    expect(count).toBeGreaterThan(0);
    await attempt(kind, Math.ceil(count / 2), failure);
    await attempt(kind, count, failure);
    await attempt(kind, Math.ceil((count * 2) / 3), cancelJobs);
  },
);
