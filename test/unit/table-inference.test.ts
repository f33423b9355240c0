import { expect, test } from 'vitest';
import { useAssay } from '../support/assay';
import { operating, sales } from '../support/operating';

const assay = useAssay();
const { call, load } = assay;
const { folder, run } = operating(assay);

const suggested = async (text, name = 'a.csv', level = 2) =>
  call('inference.recipe', { datasetIds: [(await load(text, { name })).id], level });
const paramsOf = ({ checks }, rule) => checks.find((check) => check.rule === rule)?.params;
async function failing(recipe, text, name = 'b.csv') {
  const { checks } = await call('recipes.check', { datasetIds: [(await load(text, { name })).id], recipe });
  return checks.filter(({ status }) => status === 'failed').map(({ rule }) => rule);
}
const withLongLine = (text) => text.replace(/^(7,.*)$/m, '$1,stray,cells');

test.each([
  [1, 1],
  [19, 1],
  [40, 4],
  [987, 90],
  [12_345, 1000],
])('a table of %i rows is expected to have at least %i', async (count, min) => {
  expect(paramsOf(await suggested(sales(1, count), 'a.csv', 1), 'rowCount')).toEqual({ min });
});

test('a delivery fails if it is emptied, cut short or has lost a column, and not if it is merely different', async () => {
  const recipe = await suggested(sales(1, 300));
  expect(await failing(recipe, 'id,day,amount\n')).toEqual(['rowCount']);
  expect(await failing(recipe, sales(1, 5))).toEqual(['rowCount']);
  expect(await failing(recipe, sales(1, 300).replace('amount', 'sum'))).toEqual(['expectedSchema']);
  const reordered = sales(1, 300).replace(/^(.*?),(.*)$/gm, '$2,$1');
  const widened = sales(1, 300).replace(/\n/g, ',note\n');
  for (const text of [sales(301, 345), sales(1, 700), reordered, widened, withLongLine(sales(1, 300))])
    expect(await failing(recipe, text)).toEqual([]);
});

test('nothing is expected of the extra cells of long lines, of padding, or of keys that few records have', async () => {
  const stray = await suggested(withLongLine(sales(1, 300)), 'a.csv', 5);
  expect(paramsOf(stray, 'expectedSchema').list).toEqual(['id', 'day', 'amount']);
  expect(JSON.stringify(stray.checks)).not.toContain('column_');
  expect(paramsOf(await suggested(sales(1, 30).replace(/\n/g, ',\n')), 'expectedSchema').list).toHaveLength(3);
  expect(paramsOf(await suggested('{"id":1}\n{"id":2,"note":"x"}\n', 'a.jsonl'), 'expectedSchema').list).toEqual([
    'id',
  ]);
});

test('nothing is inferred from a table with no rows', async () => {
  expect((await suggested('id,day\n')).checks).toEqual([]);
});

test('the row count is that of the whole source, whatever part of it is read', async () => {
  const store = await folder({ 'a.csv': sales(1, 500) });
  const { datasetId } = (await run(store.id, { recordLimit: 20, level: 1 })).results[0];
  const checks = (await call('checks.list', { datasetId })).map(({ spec }) => spec);
  expect(paramsOf({ checks }, 'rowCount')).toEqual({ min: 50 });
  await call('datasets.update', { datasetId, incrementalColumn: 'id' });
  const scanned = async (settings) => (await run(store.id, { type: 'scan', ...settings })).verdict.status;
  expect([await scanned({ recordLimit: 3 }), await scanned({ greaterThanBatch: 498 })]).toEqual(['passed', 'passed']);
  store.put('a.csv', sales(491, 500));
  expect([await scanned({ recordLimit: 3 }), await scanned({ greaterThanBatch: 498 })]).toEqual(['failed', 'failed']);
});
