import { expect, test } from 'vitest';
import { useAssay } from '../support/assay';
import { checking } from '../support/checking';

const assay = checking(useAssay());
const first = async (dataset, spec) => (await assay.run(dataset, [spec])).checks[0];

test('rows that share a blank are repeats, though another of their columns has no repeated value', async () => {
  const dataset = await assay.table([
    ['order', 'voucher'],
    ['A1', ''],
    ['A1', ' '],
    ['A2', 'gift'],
    ['A3', ''],
  ]);
  const analysis = await assay.run(dataset, [{ rule: 'unique', columns: ['order', 'voucher'] }]);
  expect(await assay.failing(analysis)).toEqual([1, 2]);
});

test('a bad row is not excused by a cell that keeps the filter from deciding', async () => {
  const amounts = ['500', '5', 'lots', 'lots', '', '7', '8', '9'];
  const dataset = await assay.table([
    ['id', 'amount', 'approver'],
    ...amounts.map((amount, row) => [`r${row}`, amount, row === 0 || row === 3 ? 'Ann' : '']),
  ]);
  const analysis = await assay.run(dataset, [{ rule: 'notNull', columns: ['approver'], filter: 'amount > 100' }]);
  expect(await assay.failing(analysis)).toEqual([3]);
  expect(analysis.checks[0]).toMatchObject({ status: 'failed', countRows: 2 });
});

test('a copy that has lost a column is no replica', async () => {
  await assay.table(
    [
      ['id', 'town'],
      ['1', 'Oslo'],
    ],
    'original.csv',
  );
  const copy = await assay.table([['id'], ['1']]);
  const replica = { rule: 'isReplicaOf', params: { dataset: 'original' } };
  expect(await first(copy, replica)).toMatchObject({ status: 'failed', message: expect.stringContaining('town') });
  expect((await first(copy, { ...replica, columns: ['id'] })).status).toBe('passed');
});

test('a check that forgets a parameter cannot run, unless its rule allows for that', async () => {
  const rule = (name, when) => ({
    name,
    inputs: [{ name: 'n', dataType: 'INTEGER' }],
    parameters: [{ name: 'most', dataType: 'INTEGER' }],
    conditions: [{ name: 'big', when, result: 'INVALID' }],
  });
  await assay.publish(rule('capped', 'n > most'));
  await assay.publish(rule('capped_or_ten', 'n > coalesce(most, 10)'));
  const dataset = await assay.table([['n'], ['50']]);
  expect(await first(dataset, { rule: 'capped', columns: ['n'] })).toMatchObject({
    status: 'error',
    message: 'The parameter most is needed.',
  });
  expect((await first(dataset, { rule: 'capped', columns: ['n'], params: { most: 0 } })).status).toBe('failed');
  expect((await first(dataset, { rule: 'capped_or_ten', columns: ['n'] })).status).toBe('failed');
});

test('a check that passes only because every cell is missing says so', async () => {
  const dataset = await assay.table([
    ['id', 'code'],
    ['1', ''],
    ['2', ''],
  ]);
  const { message } = await first(dataset, { rule: 'unique', columns: ['code'] });
  expect(message).toBe('All 2 rows pass. In each, a cell is missing.');
});

test('the column that holds a long line’s extra cell trips no check of the table, and has no blanks', async () => {
  const lines = Array.from({ length: 60 }, (_, row) => `${row},town ${row % 4}${row === 30 ? ',stray' : ''}\n`);
  const dataset = await assay.load(`id,town\n${lines.join('')}`);
  expect(dataset.profile.variables.map(({ overflow }) => overflow)).toEqual([undefined, undefined, true]);
  await assay.load(`id,town\n${lines.join('').replace(',stray', '')}`, { name: 'tidy.csv' });
  const { verdict } = await assay.run(dataset, [
    { rule: 'expectedSchema', params: { list: ['id', 'town'] } },
    { rule: 'isReplicaOf', params: { dataset: 'tidy' } },
    { rule: 'max_null_percent', columns: [dataset.profile.variables[2].name], params: { max: 0 } },
  ]);
  expect(verdict.reason).toBe('All 3 checks passed.');
  await assay.finish(assay.call('problems.find', { datasetId: dataset.id }));
  const { findings } = await assay.call('problems.get', { datasetId: dataset.id });
  expect(findings.filter(({ kind }) => kind === 'blank')).toEqual([]);
});

test('a table with no rows earns no score from rules about its cells', async () => {
  const analysis = await assay.run(await assay.table([['id', 'town']]), [
    { rule: 'max_null_percent', columns: ['id'], params: { max: 0 } },
    { rule: 'max_duplicate_rows', params: { max: 0 } },
    { rule: 'unique', columns: ['id'], fileLevel: true },
    { rule: 'notNull', columns: ['id'] },
  ]);
  expect(analysis).toMatchObject({ countChecks: { skipped: 4 }, dqScore: null, qualityScore: null });
});

test('a file-level rule is not skipped because two columns have its name', async () => {
  const dataset = await assay.table([
    ['Email', 'EMAIL', 'id'],
    ['', '', '1'],
  ]);
  expect(await first(dataset, { rule: 'max_null_percent', columns: ['email'], params: { max: 0 } })).toMatchObject({
    status: 'error',
    message: 'email could be the column Email or EMAIL.',
  });
});
