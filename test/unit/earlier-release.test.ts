import { execFileSync } from 'node:child_process';
import { appendFileSync, readdirSync, rmSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { afterEach, expect, test } from 'vitest';
import { openAssay } from '../../src-main/procedures/assay';
import { driving, resources, scratch } from '../support/assay';

const files = scratch();
let assay;
let folder;
const { call, page, ended } = driving(() => assay, files);
afterEach(() => assay.close());

/**
 * Release 0.1.0 made the archive. Each dataset has the columns id, item and price, and one run of a check that the
 * price is not null, which one row fails. In `quote`, it read rows 3 to 8 as one. In `sums`, it read 17 digits of 0.3.
 */
async function open({ copies }) {
  const parent = dirname(files.path());
  execFileSync('tar', ['-xzf', resolve(import.meta.dirname, '../workspaces/read-by-0.1.0.tar.gz')], { cwd: parent });
  folder = join(parent, 'workspace');
  if (!copies) rmSync(join(folder, 'data/tables'), { recursive: true });
  assay = await openAssay({ folder, resources });
  return Object.fromEntries((await call('datasets.list')).map((dataset) => [dataset.name, dataset]));
}

const detailOf = ({ id }) => call('datasets.get', { datasetId: id });
const failingIds = async (dataset, analysisId = dataset.version.analysis.id) =>
  (await page(dataset, { analysisId, filters: [{ kind: 'failing' }] })).rows.map(({ cells }) => cells[0]);
const noteKinds = ({ profile }) => profile.import.notes.map(({ kind }) => kind);

test('with their columnar copies, versions keep the cells and results that they had', async () => {
  const { quote, sums } = await open({ copies: true });
  expect([(await page(quote)).total, (await detailOf(quote)).profile.countRows]).toEqual([7, 7]);
  expect((await page(sums)).rows[0].cells[2]).toBe('0.30000000000000004');
  expect([await failingIds(quote), await failingIds(sums)]).toEqual([['10'], ['2']]);
});

test('without its copy, a version that is read as before keeps its results', async () => {
  const { plain } = await open({ copies: false });
  const detail = await detailOf(plain);
  expect([noteKinds(detail), detail.version, await failingIds(plain)]).toEqual([[], plain.version, ['2']]);
});

test('without its copy, a version that now has other rows gets their profile, and is checked again', async () => {
  const { quote } = await open({ copies: false });
  const detail = await detailOf(quote);
  expect([detail.profile.countRows, detail.version.countRows, (await page(quote)).total]).toEqual([12, 12, 12]);
  expect(noteKinds(detail)).toEqual(['read_again', 'stray_quote']);
  await expect(failingIds(quote)).rejects.toThrow(/Run the checks again/);

  const [latest] = await call('jobs.list');
  expect(await failingIds(quote, (await ended(latest)).result.analysisId)).toEqual(['10']);
  expect(await call('analyses.list', { datasetId: quote.id })).toHaveLength(2);
});

test('other cells in a table of the same shape are noticed, though its rows are asked for first', async () => {
  const { sums } = await open({ copies: false });
  expect((await page(sums)).rows[0].cells[2]).toBe('0.3');
  expect((await detailOf(sums)).profile.variables[2].min).toBe(0.3);
  await expect(failingIds(sums)).rejects.toThrow(/Run the checks again/);
});

test('a stored file that has changed is not taken for one that is read differently', async () => {
  const { plain } = await open({ copies: false });
  const originals = join(folder, 'data/originals');
  for (const name of readdirSync(originals)) appendFileSync(join(originals, name), '13,Part 13,1\n');
  expect((await detailOf(plain)).profile.countRows).toBe(12);
  await expect(page(plain)).rejects.toMatchObject({ code: 'workspace_damaged' });
});
