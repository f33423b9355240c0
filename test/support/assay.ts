import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { afterAll, beforeAll } from 'vitest';
import { openAssay } from '../../src-main/procedures/assay';

export const resources = resolve(import.meta.dirname, '../../resources');

/** A folder that goes when the test file is done, and a way to put files in it. */
export function scratch() {
  const folder = mkdtempSync(join(tmpdir(), 'assay-test-'));
  afterAll(() => rmSync(folder, { recursive: true, force: true }));
  let count = 0;
  const path = (name = 'file') => {
    const full = join(folder, String(++count), name);
    mkdirSync(dirname(full), { recursive: true });
    return full;
  };
  const write = (bytes, name = 'table.csv') => {
    const full = path(name);
    writeFileSync(full, bytes);
    return full;
  };
  return { path, write };
}

/** The steps that tests take with an open Assay. */
export function driving(getAssay, files) {
  const call = (name, input = {}) => getAssay().call(name, input);
  const ended = async (started) => call('jobs.wait', { jobId: (await started).id });
  const finish = async (started) => {
    const job = await ended(started);
    if (job.status !== 'succeeded') throw Object.assign(new Error(job.error?.message ?? job.status), job.error);
    return job;
  };
  const load = async (bytes, { name, settings, datasetId } = {}) => {
    const job = await finish(call('imports.start', { path: files.write(bytes, name), settings, datasetId }));
    return call('datasets.get', { datasetId: job.datasetId });
  };
  const page = (dataset, query = {}) => call('rows.page', { datasetId: dataset.id, query, offset: 0, limit: 5000 });
  const read = async (bytes, options = {}) => {
    const dataset = await load(bytes, options);
    const { rows } = await page(dataset);
    await call('datasets.delete', { datasetId: dataset.id });
    const { variables, import: report } = dataset.profile;
    return {
      profile: dataset.profile,
      report,
      columns: variables.map(({ name }) => name),
      rows: rows.map(({ cells }) => cells),
      notes: Object.fromEntries(
        report.notes.map(({ kind, lines, count }) => [kind, lines?.map(({ line }) => line) ?? count]),
      ),
    };
  };
  /** The profile of some cells as one column, beside a column that keeps every row from being empty. */
  const column = async (cells, name = 'x') =>
    (
      await read(asCsv([['key', name], ...cells.map((cell, row) => [`k${row}`, cell])]), {
        settings: { headerRows: 1, keepFooter: true },
      })
    ).profile.variables[1];
  return { ...files, call, ended, finish, load, page, read, column };
}

/** One temporary workspace for a test file. */
export function useAssay() {
  let assay;
  beforeAll(async () => void (assay = await openAssay({ resources })));
  afterAll(() => assay.close());
  return driving(() => assay, scratch());
}

export const asCsv = (rows) =>
  rows.map((row) => `${row.map((cell) => `"${String(cell).replaceAll('"', '""')}"`).join()}\n`).join('');

/** Property tests repeat exactly. Set ASSAY_RUNS to a multiplier, and ASSAY_SEED, to search further. */
export const runs = (count) => ({
  seed: Number(process.env.ASSAY_SEED ?? 1),
  numRuns: count * Number(process.env.ASSAY_RUNS ?? 1),
});
