import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { associate } from '../../src-main/engine/statistics/association';
import { rank } from '../../src-main/engine/statistics/ranks';
import { silhouette } from '../../src-main/engine/statistics/silhouette';
import { withWorkers } from '../../src-main/engine/workers/pool';
import { openAssay } from '../../src-main/procedures/assay';
import { asCsv, driving, resources, runs, scratch, useAssay } from '../support/assay';
import { seeded } from '../support/seeded.mjs';

const { call, finish, ended, load, page } = useAssay();
const files = scratch();

const tableOf = (columns) =>
  asCsv([
    Object.keys(columns),
    ...Object.values(columns)[0].map((_, row) => Object.values(columns).map((c) => c[row])),
  ]);
const loaded = (columns) => load(tableOf(columns), { settings: { headerRows: 1, keepFooter: true } });
const range = (count) => [...Array(count).keys()];
const sum = (values) => values.reduce((a, b) => a + b, 0);
const countOf = async (dataset, ...filters) => (await page(dataset, { filters })).total;

async function resultOf(name, { id: datasetId }, request = {}) {
  await finish(call(`relations.${name}`, { datasetId, ...request }));
  const all = await call('relations.get', { datasetId });
  return { correlate: all.correlations, cluster: all.clustering, suggestClusters: all.suggestion }[name];
}

describe('correlation', () => {
  test('equals the definitions, with ties and missing cells', async () => {
    const pearson = (xs, ys) => {
      const [a, b] = [xs, ys].map((all) => all.map((value) => value - sum(all) / all.length));
      const dot = (p, q) => sum(p.map((value, index) => value * q[index]));
      return dot(a, b) / Math.sqrt(dot(a, a) * dot(b, b));
    };
    const ranks = (all) => all.map((value) => sum(all.map((other) => Math.sign(value - other))));
    const signs = (all) => all.flatMap((value) => all.map((other) => Math.sign(value - other)));
    const cell = fc.oneof(
      fc.integer({ min: -2, max: 2 }),
      fc.integer().map((whole) => whole / 7),
      fc.constant(NaN),
    );
    const property = fc.property(fc.array(fc.tuple(cell, cell), { maxLength: 40, size: 'max' }), (rows) => {
      const [x, y] = [0, 1].map((side) => {
        const values = Float64Array.from(rows, (row) => row[side]);
        return { name: `c${side}`, treatment: 'number', values, ranks: rank(values) };
      });
      const [xs, ys] = [0, 1].map((side) => rows.filter((row) => !row.includes(NaN)).map((row) => row[side]));
      const { count, values, reason } = associate(x, y, ['pearson', 'spearman', 'kendall']);
      const defined = new Set(xs).size > 1 && new Set(ys).size > 1;
      expect([count, reason === null]).toEqual([xs.length, defined]);
      const wanted = [pearson(xs, ys), pearson(ranks(xs), ranks(ys)), pearson(signs(xs), signs(ys))];
      expect(values).toEqual(wanted.map((value) => (defined ? expect.closeTo(value, 10) : null)));
    });
    await fc.assert(property, runs(150));
  });

  test('loses no digits to offsets, microseconds or extreme sizes', async () => {
    const steps = [1, 2, 3, 5, 8, 9];
    const dataset = await loaded({
      y: [2, 1, 4, 3, 7, 5],
      plain: steps,
      offset: steps.map((step) => 1e15 + step),
      long: steps.map((step) => 10n ** 18n + BigInt(step)),
      time: steps.map((step) => `2024-05-06T07:08:09.00000${step}`),
      huge: steps.map((step) => `${step}e300`),
      tiny: steps.map((step) => `${step}e-300`),
    });
    for (const { coefficients } of (await resultOf('correlate', dataset)).matrices)
      expect(coefficients[0].slice(1)).toEqual(Array(6).fill(expect.closeTo(coefficients[0][1], 12)));
  });

  const mixed = {
    x: [1, 2, 3, 4, 5, 6, 'inf', 'oops'],
    y: [2, 4, 6, 8, 10, 12, 0, 0],
    kind: ['red', 'red', 'red', 'blue', 'blue', 'blue', '', 'red'],
    flag: [true, true, false, false, false, false, true, ''],
    same: Array(8).fill(7),
    none: Array(8).fill(''),
    code: range(8).map((row) => `key-${row}`),
  };

  test('names each measure, and gives a reason for each null', async () => {
    const dataset = await loaded(mixed);
    expect((await resultOf('correlate', dataset)).columns).toEqual([0, 1, 2, 3, 4]);
    const [matrix] = (await resultOf('correlate', dataset, { columns: range(7), methods: ['kendall'] })).matrices;
    expect(matrix.coefficients[0].slice(0, 3)).toEqual([1, 1, expect.closeTo(Math.sqrt(13.5 / 17.5), 12)]);
    expect(matrix.coefficients[2][3]).toBeCloseTo(Math.sqrt(0.5), 12);
    expect([matrix.measures[0][1], matrix.measures[0][2], matrix.measures[2][3]]).toEqual([
      'coefficient',
      'correlationRatio',
      'cramersV',
    ]);
    expect(matrix.counts[0]).toEqual([6, 6, 6, 6, 6, 0, 6]);
    expect(matrix.coefficients[0].slice(4)).toEqual([null, null, null]);
    expect(matrix.reasons[0].slice(4)).toEqual([
      'same is constant.',
      'none is empty.',
      'code holds identifiers or free text, not categories.',
    ]);
    const [last] = (await resultOf('correlate', dataset, { columns: [0, 1], count: 5, sampling: 'tail' })).matrices;
    expect([last.count, last.counts[0][1]]).toEqual([5, 3]);
  });

  test("each count of a pair's detail opens that many rows", async () => {
    const dataset = await loaded(mixed);
    const pair = (x, y) => call('relations.pair', { datasetId: dataset.id, x, y, count: 7, sampling: 'tail' });
    const { scatter, filters } = await pair(0, 1);
    expect(scatter.points).toEqual([2, 3, 4, 5, 6].map((row) => [row, 2 * row, row, 0]));
    const region = { kind: 'region', x: { column: 0, min: 0, max: 4 }, y: { column: 1, min: 0, max: 99 } };
    expect([await countOf(dataset, ...filters), await countOf(dataset, ...filters, region)]).toEqual([5, 3]);

    const table = await pair(2, 3);
    expect(table.counts).toEqual([
      [3, 0],
      [1, 1],
    ]);
    for (const [i, across] of table.x.categories.entries())
      for (const [j, down] of table.y.categories.entries())
        expect(await countOf(dataset, ...table.filters, across.filter, down.filter)).toBe(table.counts[i][j]);

    expect((await pair(0, 2)).groups).toMatchObject([
      { label: 'blue', count: 3, mean: 5, stdDev: 1, q1: 4.5 },
      { label: 'red', count: 2, median: 2.5 },
    ]);
    await expect(pair(0, 6)).rejects.toThrow('identifiers or free text');
  });
});

describe('k-means', () => {
  const { normal } = seeded(5);
  const centres = [
    [0, 1000],
    [10, 1000],
    [5, 9000],
  ];
  const blobs = (count) => ({
    x: range(count).map((row) => (row % 100 === 0 ? 'n/a' : (centres[row % 3][0] + normal() / 2).toFixed(2))),
    y: range(count).map((row) => (centres[row % 3][1] + 100 * normal()).toFixed(1)),
  });

  test('fits a sample, assigns every row, draws every row, and repeats itself', async () => {
    const columns = blobs(12_000);
    const dataset = await loaded(columns);
    const found = await resultOf('cluster', dataset, { columns: [0, 1] });
    expect(found).toMatchObject({ count: 11_880, countLeftOut: 120, sampleSize: expect.any(Number) });
    expect(found.clusters.map(({ size }) => size)).toEqual([3960, 3960, 3960]);
    const rounded = found.clusters.map(({ centroid: [x, y] }) => [Math.round(Math.abs(x)), Math.round(y / 100) * 100]);
    expect(rounded).toEqual(expect.arrayContaining(centres));
    const { points, cells } = found.scatter;
    expect(points.length + sum(cells.map((cell) => cell[2]))).toBe(11_880);
    expect(points.length + cells.length).toBeLessThan(3000);
    expect((await resultOf('cluster', await loaded(columns), { columns: [0, 1] })).model).toEqual(found.model);
  });

  test('gives a few far-off rows their own cluster, though it fits a sample', async () => {
    const x = range(40_000).map((row) => (row % 20_000 === 7 ? 1e6 : normal().toFixed(3)));
    const dataset = await loaded({ x, y: x.map(() => normal().toFixed(3)) });
    expect((await resultOf('cluster', dataset, { columns: [0, 1] })).clusters[2]).toMatchObject({ size: 2 });
  });

  test('filters and exports give each row the cluster that counted it, ties included', async () => {
    const dataset = await loaded({
      x: range(300).map((row) => (row % 50 === 0 ? 'inf' : `${row % 5}.0`)),
      day: range(300).map((row) => `2${row % 3} Jan 2024`),
      z: range(300).map((row) => `$${row % 2},000`),
    });
    for (const clusters of [1, 4, 25]) {
      const found = await resultOf('cluster', dataset, { columns: [0, 1, 2], clusters, count: 250, sampling: 'tail' });
      const { model, scatter } = found;
      for (const [cluster, { size }] of found.clusters.entries())
        expect(await countOf(dataset, { kind: 'cluster', model, cluster })).toBe(size);
      const labels = new Map(scatter.points.map(([, , row, group]) => [row, String(group + 1)]));
      const preview = await call('exports.preview', {
        datasetId: dataset.id,
        query: { sort: { column: 2, descending: false } },
        columns: [{ clusters: model }],
        limit: 150,
      });
      expect(preview.columns).toEqual(['cluster']);
      expect(preview.rows.flat()).toEqual(range(150).map((half) => labels.get(2 * half + 1) ?? ''));
    }
  });

  test('suggests the number of blobs', async () => {
    const { suggested, trials } = await resultOf('suggestClusters', await loaded(blobs(300)), { columns: [0, 1] });
    expect([suggested, trials.length]).toEqual([3, 10]);
    expect(trials[0]).toEqual({ clusters: 1, inertia: expect.closeTo(2 * 297, 6), silhouette: null });
    const line = { coordinates: Float64Array.of(0, 2, 10), width: 1, count: 3 };
    expect(silhouette(line, [[1], [10]])).toBeCloseTo((8 / 10 + 6 / 8) / 3, 12);
  });

  test('says what is wrong with the columns', async () => {
    const dataset = await loaded({ x: [1, 1, 2, ''], y: [3, 3, 4, ''], z: ['', '', '', 1], word: [...'abab'] });
    const cluster = (columns, clusters) => resultOf('cluster', dataset, { columns, clusters });
    await expect(cluster([0, 1])).rejects.toMatchObject({ message: expect.stringContaining('only 2 distinct points') });
    await expect(cluster([0, 2])).rejects.toThrow('No row has a value');
    await expect(cluster([0, 3])).rejects.toThrow('word does not hold numbers');
    await expect(cluster([0, 1], 26)).rejects.toThrow('from 1 to 25');
    expect((await cluster([0, 1], 2)).inertia).toBe(0);
  });

  test('a cancelled job stores nothing', async () => {
    const { id: datasetId } = await loaded(blobs(3000));
    const job = await call('relations.cluster', { datasetId, columns: [0, 1], clusters: 25 });
    await expect.poll(async () => (await call('jobs.list'))[0].stage, { interval: 5, timeout: 30_000 }).toBe('Fitting');
    await call('jobs.cancel', { jobId: job.id });
    expect((await ended(job)).status).toBe('cancelled');
    expect((await call('relations.get', { datasetId })).clustering).toBeNull();
  });
});

test('an abort ends a worker in the middle of a task that would take hours', async () => {
  const stop = new AbortController();
  const points = { coordinates: Float64Array.from(range(2e6)), width: 1, count: 2e6 };
  const work = async (run) => {
    await run('rank', Float64Array.of(1));
    setTimeout(() => stop.abort(), 200);
    await run('silhouette', points, [[0], [2e6]]);
  };
  await expect(withWorkers(stop.signal, work, 1)).rejects.toMatchObject({ name: 'AbortError' });
});

test("a chart keeps a column's name as text", async () => {
  const dataset = await loaded({ '<b x="1">&\u0001': [1, 2, 3, 4], y: [1, 3, 2, 5] });
  const svg = (chart) => call('relations.svg', { datasetId: dataset.id, chart });
  await expect(svg('clustering')).rejects.toMatchObject({ code: 'not_found' });
  await resultOf('cluster', dataset, { columns: [0, 1] });
  await resultOf('correlate', dataset);
  for (const text of await Promise.all(['clustering', 'correlations'].map(svg))) {
    expect(text).toMatch(/^<svg[^]*&lt;b x=/);
    expect([text.includes('<b '), text.includes('\u0001')]).toEqual([false, false]);
  }
});

test('results reopen, go stale with a reading, and go with their dataset', async () => {
  const folder = files.path('workspace');
  let assay = await openAssay({ folder, resources });
  const { call, finish, load } = driving(() => assay, files);
  try {
    const { id: datasetId } = await load('x,y\n1,2\n2,1\n3,5\n4,4\n');
    const stored = async () => (await call('relations.get', { datasetId })).correlations;
    const correlate = (methods) => finish(call('relations.correlate', { datasetId, methods })).then(stored);
    const first = await correlate(['pearson']);
    await assay.close();
    assay = await openAssay({ folder, resources });
    expect(await stored()).toEqual(first);
    expect((await correlate(['kendall'])).id).not.toBe(first.id);
    expect(await correlate(['pearson'])).toEqual(first);

    const configure = (settings) =>
      finish(call('columns.configure', { datasetId, columns: [{ name: 'x', settings }] }));
    await configure({ allowNull: true });
    expect((await stored()).stale).toBe(false);
    await configure({ type: 'string' });
    expect((await stored()).stale).toBe(true);
    await call('datasets.delete', { datasetId });
    expect(readdirSync(join(folder, 'results'))).toEqual([]);
  } finally {
    await assay.close();
  }
});
