import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import * as fc from 'fast-check';
import { afterEach, beforeEach, describe, expect, test } from 'vitest';
import { openAssay } from '../../src-main/procedures/assay';
import { exitStatusOf, toneOf, verdictOf } from '../../src-shared/checks/verdict';
import { driving, resources, runs, scratch } from '../support/assay';
import { checking } from '../support/checking';

const files = scratch();
let opened;
const assay = checking(driving(() => opened, files));
const { call } = assay;
beforeEach(async () => void (opened = await openAssay({ resources })));
afterEach(() => opened.close());

const stock = [
  ['sku', 'qty'],
  ['a', '1'],
  ['b', '7'],
];
const filled = { rule: 'notNull', columns: ['sku'] };
const few = { rule: 'lessThan', columns: ['qty'], params: { value: 5 } };
const verdictFor = async (rows, ...specs) => (await assay.run(await assay.table(rows), specs)).verdict;
const now = async ({ id }) => (await call('datasets.get', { datasetId: id })).verdict;
const add = ({ id }, ...specs) => call('checks.add', { datasetId: id, specs });
const settled = async () => {
  for (const job of await call('jobs.list')) await assay.ended(job);
};

describe('the verdict on a run', () => {
  test('is a failure for a failed error, and a pass that shows a failed warning', async () => {
    expect(await verdictFor(stock, filled)).toMatchObject({ status: 'passed', reason: 'The one check passed.' });
    expect(await verdictFor(stock, filled, few)).toMatchObject({ status: 'failed', reason: '1 of 2 checks failed.' });
    const warned = await verdictFor(stock, filled, { ...few, severity: 'warning' });
    expect(warned).toMatchObject({ status: 'passed', reason: '1 of 2 checks passed. 1 check gave a warning.' });
    expect(toneOf(warned)).toBe('fair');
  });

  test.each([
    ['no_rows', stock.slice(0, 1), [filled, { rule: 'required_column', columns: ['sku'] }]],
    ['no_rows', stock.slice(0, 1), [{ rule: 'rowCount', params: { max: 9 } }]],
    ['could_not_run', stock, [filled, { rule: 'unique', columns: ['id'], severity: 'warning' }]],
    ['no_checks', stock, [{ rule: 'cleanse_cells', columns: ['sku'], params: { fixes: [['a', 'c']] } }]],
    ['all_skipped', stock, [{ ...filled, filter: 'qty > 100' }]],
    ['all_skipped', stock, [{ rule: 'max_null_percent', columns: ['id'], params: { max: 0 } }]],
  ])('is no pass for %s', async (obstacle, rows, specs) => {
    expect(await verdictFor(rows, ...specs)).toMatchObject({ status: 'not_checked', obstacle });
  });

  test('passes an empty table only where a row count allows none', async () => {
    const allowed = await verdictFor(stock.slice(0, 1), filled, { rule: 'rowCount', params: { min: 0 } });
    expect(allowed).toMatchObject({ status: 'passed', reason: '1 of 2 checks passed. 1 check was skipped.' });
  });

  test('counts unread lines, whether or not a check fails', async () => {
    const dataset = await assay.load('{"sku":"a","qty":9}\n{"sku":"b","qty":1}\n{"sku":"c",\n', { name: 'a.jsonl' });
    const unread = '1 line could not be read, and was not checked.';
    expect((await assay.run(dataset, [filled])).verdict).toMatchObject({ status: 'not_checked', reason: unread });
    expect((await assay.run(dataset, [few])).verdict.reason).toBe(`The one check failed. ${unread}`);
  });

  test('is no pass if a list to look values up in has been emptied', async () => {
    await assay.table([['sku']], 'banned.csv');
    const allowed = { rule: 'notExistsIn', columns: ['sku'], params: { dataset: 'banned', column: 'sku' } };
    expect(await verdictFor(stock, allowed)).toMatchObject({ status: 'not_checked', reason: 'banned has no rows.' });
  });

  test('gives exit status 0 only if something was checked and nothing stood in the way', async () => {
    const result = fc.record({
      rule: fc.constantFrom('notNull', 'cleanse_cells'),
      severity: fc.constantFrom('error', 'warning'),
      status: fc.constantFrom('passed', 'failed', 'skipped', 'error'),
      countRows: fc.constantFrom(null, 3),
    });
    const table = fc.record({
      hasUnreadSource: fc.boolean(),
      isEmptied: fc.boolean(),
      countUnreadLines: fc.nat(1),
      isPart: fc.boolean(),
    });
    const holds = (results, facts) => {
      const judged = results.filter(({ rule, status }) => rule === 'notNull' && /passed|failed/.test(status));
      const fails = judged.some(({ status, severity }) => status === 'failed' && severity === 'error');
      const blocked =
        facts.hasUnreadSource ||
        facts.isEmptied ||
        facts.countUnreadLines > 0 ||
        results.some(({ status }) => status === 'error');
      expect(
        exitStatusOf(
          verdictOf(
            results.map((result) => ({ ...result, unscored: result.rule !== 'notNull' })),
            [facts],
          ),
        ),
      ).toBe(fails ? 1 : blocked || judged.length === 0 ? 2 : 0);
    };
    await fc.assert(fc.property(fc.array(result, { maxLength: 4 }), table, holds), runs(500));
  });
});

describe('the verdict on a dataset', () => {
  const rule = (limit) => ({
    name: 'small',
    inputs: [{ name: 'n', dataType: 'INTEGER' }],
    conditions: [{ name: 'big', when: `n > ${limit}`, result: 'INVALID' }],
  });
  const republish = async (ruleId, definition) => {
    await call('rules.save', { ruleId, definition });
    await call('rules.publish', { ruleId });
  };
  async function passing() {
    const other = await assay.table(stock, 'catalogue.csv');
    const dataset = await assay.table(stock);
    const { id: ruleId } = await assay.publish(rule(9));
    const listed = { rule: 'existsIn', columns: ['sku'], params: { dataset: 'catalogue', column: 'sku' } };
    const checks = await add(dataset, listed, { rule: 'small', columns: ['qty'] });
    const analysis = await assay.run(dataset);
    expect(await now(dataset)).toMatchObject({ status: 'passed', outOfDate: false });
    return { dataset, other, ruleId, checks, analysis };
  }

  test('is not checked until it has checks and they have run, and again once they are gone', async () => {
    const dataset = await assay.table(stock);
    expect(dataset.verdict).toMatchObject({ status: 'not_checked', obstacle: 'no_checks' });
    const [{ id: checkId }] = await add(dataset, filled);
    expect((await now(dataset)).obstacle).toBe('not_run');
    await assay.run(dataset);
    expect((await call('datasets.list'))[0].verdict.status).toBe('passed');
    await call('checks.delete', { checkId });
    expect((await now(dataset)).obstacle).toBe('no_checks');
  });

  test.each([
    ['a check is added', ({ dataset }) => add(dataset, few)],
    ['a check is edited', ({ checks }) => call('checks.update', { checkId: checks[0].id, spec: few })],
    ['a rule is republished', ({ ruleId }) => republish(ruleId, rule(5))],
    ['a rule is switched off', () => call('rules.enable', { name: 'small', enabled: false })],
    ['a file-level rule is added', () => add({ id: null }, { rule: 'required_column', columns: ['id'] })],
    ['a looked-up dataset changes', ({ other }) => assay.load('sku,qty\nz,1\n', { datasetId: other.id })],
    ['a looked-up dataset is deleted', ({ other }) => call('datasets.delete', { datasetId: other.id })],
    ['other checks were run since', ({ dataset }) => assay.run(dataset, [filled])],
  ])('is no longer a pass once %s', async (_, change) => {
    const state = await passing();
    await change(state);
    expect(await now(state.dataset)).toMatchObject({ status: 'not_checked', obstacle: 'out_of_date', outOfDate: true });
    expect((await call('analyses.get', { analysisId: state.analysis.id })).verdict.status).toBe('passed');
  });

  test('stands through changes that cannot alter a result', async () => {
    const { dataset, ruleId, checks } = await passing();
    await republish(ruleId, { ...rule(9), description: 'Fits in a box.' });
    await call('checks.update', { checkId: checks[0].id, spec: { ...checks[0].spec, reason: 'Agreed in May.' } });
    await call('checks.add', { datasetId: dataset.id, specs: [few], status: 'draft' });
    expect(await now(dataset)).toMatchObject({ status: 'passed', outOfDate: false });
  });

  test('stays a failure until the checks have run again', async () => {
    const dataset = await assay.table(stock);
    await add(dataset, few);
    await assay.run(dataset);
    await add(dataset, filled);
    expect(await now(dataset)).toMatchObject({ status: 'failed', outOfDate: true });
    await assay.run(dataset, [filled]);
    expect((await now(dataset)).reason).toBe('The one check failed. The last run was of other checks.');
  });

  test('failing rows and reports come from a fresh run after a rule or a check has changed', async () => {
    const { dataset, ruleId, checks, analysis } = await passing();
    const exported = async (analysisId, check?) => {
      const path = files.path('failing.csv');
      return (await assay.finish(call('exports.failing', { analysisIds: [analysisId], check, path }))).result.countRows;
    };
    await republish(ruleId, rule(5));
    expect(await exported(analysis.id)).toBe(1);
    expect(await exported(analysis.id), 'a run that is history').toBe(0);

    const [latest] = await call('analyses.list', { datasetId: dataset.id });
    await call('checks.delete', { checkId: checks[0].id });
    expect(await exported(latest.id, 1), 'a check that has moved up').toBe(1);

    await republish(ruleId, rule(9));
    const path = files.path('report.html');
    await assay.finish(call('reports.save', { datasetId: dataset.id, path }));
    expect(readFileSync(path, 'utf8')).toMatch(/<\/header>\s*<p [^>]*good"><b>Passed<\/b> The one check passed\./);
  });

  test('a delivery that cannot be checked is announced, as one that fails is', async () => {
    const dataset = await assay.table(stock);
    await add(dataset, filled);
    for (const delivery of ['sku,qty\n', 'code,qty\na,1\n']) {
      await assay.load(delivery, { datasetId: dataset.id });
      await settled();
    }
    expect((await call('notifications.list')).map(({ title, message }) => `${title}: ${message}`).sort()).toEqual([
      'table could not be checked: 1 check could not run.',
      'table could not be checked: The table has no rows.',
    ]);
  });

  test('is worked out for the runs of a released workspace, which stay up to date', async () => {
    const parent = dirname(files.path());
    execFileSync('tar', ['-xzf', resolve(import.meta.dirname, '../workspaces/format-1.tar.gz')], { cwd: parent });
    await opened.close();
    opened = await openAssay({ folder: join(parent, 'workspace'), resources });
    const checked = (await call('datasets.list')).filter(({ version }) => version.analysis);
    expect(checked).not.toEqual([]);
    for (const dataset of checked) {
      const { verdict } = await call('analyses.get', { analysisId: dataset.version.analysis.id });
      expect(dataset.verdict).toEqual(verdict);
      expect((await assay.run(dataset)).verdict).toEqual(verdict);
    }
  });
});
