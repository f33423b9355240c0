import { readFileSync } from 'node:fs';
import Papa from 'papaparse';
import { SaxesParser } from 'saxes';
import { beforeAll, expect, test } from 'vitest';
import { useAssay } from '../support/assay';
import { assay } from '../support/cli';
import { awkwardCsv, awkwardName, awkwardRows, awkwardTexts, markup } from './awkward';

const { call, load, read, finish, path, write } = useAssay();
const name = `${awkwardName}.csv`;
let datasetId, analysisId;

beforeAll(async () => {
  ({ id: datasetId } = await load(awkwardCsv, { name }));
  const specs = awkwardTexts.map((column) => ({ rule: 'unique', columns: [column] }));
  await call('checks.add', { datasetId, specs });
  ({ analysisId } = (await finish(call('analyses.run', { datasetId }))).result);
});

async function saved(procedure, input) {
  const target = path();
  await finish(call(procedure, { ...input, path: target }));
  return readFileSync(target);
}

test.each(['csv', 'xlsx', 'parquet'])('every header and cell comes back from a %s export', async (format) => {
  const bytes = await saved('exports.table', { datasetId, options: { format, guardFormulas: false } });
  const { columns, rows } = await read(bytes, { name: `back.${format}` });
  expect([columns, ...rows]).toEqual(awkwardRows);
});

test('no cell of an exported CSV file starts a formula', async () => {
  for (const bytes of [
    await saved('exports.table', { datasetId }),
    await saved('exports.failing', { analysisIds: [analysisId] }),
  ]) {
    const cells = Papa.parse(String(bytes)).data.flat();
    expect(cells).toContain("'=HYPERLINK(A1)");
    expect(cells.filter((cell) => /^[=@+]/.test(cell))).toEqual([]);
  }
});

test('a saved recipe names the same columns', async () => {
  const target = path('recipe.yaml');
  await call('recipes.save', { datasetId, path: target });
  expect((await call('recipes.read', { path: target })).checks.flatMap(({ columns }) => columns)).toEqual(awkwardTexts);
});

test.each([
  ['correlations', 'relations.correlate', {}],
  ['clustering', 'relations.cluster', { columns: [0, 2] }],
  ['clustering', 'relations.cluster', { columns: [8, 6] }],
])('the SVG of %s is well formed, with names as text', async (chart, procedure, input) => {
  await finish(call(procedure, { datasetId, ...input }));
  const [attributes, texts] = [[], []];
  const parser = new SaxesParser();
  parser.on('attribute', ({ name }) => attributes.push(name));
  parser.on('text', (text) => texts.push(text));
  parser.write(await call('relations.svg', { datasetId, chart })).close();
  expect(attributes).not.toContain('data-injected');
  expect(texts.join()).toMatch(/<img|bell/);
});

test('the command line prints no control character of a file', () => {
  const file = write(awkwardCsv, name);
  for (const command of ['profile', 'problems', 'correlate']) {
    const { stdout, stderr } = assay([command, file]);
    expect([command, (stdout + stderr).match(/[^\P{Cc}\n]/gu)]).toEqual([command, null]);
    if (command === 'profile') expect(stdout).toContain(markup.slice(0, 10));
  }
  expect(
    assay(['profile', file, '--json'])
      .json()
      .variables.map(({ name }) => name),
  ).toEqual(awkwardTexts);
});
