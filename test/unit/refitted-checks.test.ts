import { describe, expect, test } from 'vitest';
import { asCsv, useAssay } from '../support/assay';

const { load, call, finish } = useAssay();
const two = (number) => String(number).padStart(2, '0');

/** A month's 240 orders. `odd` replaces the date of one. */
const orders = (month, odd?) =>
  asCsv([
    ['ref', 'shipped', 'status', 'weight'],
    ...Array.from({ length: 240 }, (_, row) => [
      `R-${month}${1000 + row}`,
      (row === 100 && odd) || `${two(1 + ((row * 11) % 28))}/${two(month)}/2024`,
      ['paid', 'held', 'sent'][row % 3],
      `${10 + (row % 60)}KG`,
    ]),
  ]);
const cleanse = (rule, column, params = {}) => ({ step: 'cleanse', rule, columns: [column], params });
const isoDates = cleanse('cleanse_date', 'shipped');

async function suggested() {
  const { id: datasetId } = await load(orders(1));
  await finish(call('inference.run', { datasetId, level: 2, asDraft: true }));
  const checks = () => call('checks.list', { datasetId });
  return {
    datasetId,
    checkOf: async (rule, column) =>
      (await checks()).find(({ spec }) => spec.rule === rule && spec.columns[0] === column),
    async acceptAll() {
      const checkIds = (await checks()).filter(({ status }) => status === 'draft').map(({ id }) => id);
      await call('checks.setStatus', { datasetId, checkIds, status: 'active' });
    },
    add: async (step) => (await finish(call('steps.add', { datasetId, steps: [step] }))).result.stepIds[0],
    /** Each failing check, with how many rows fail it. */
    async failures() {
      const { result } = await finish(call('analyses.run', { datasetId }));
      const analysis = await call('analyses.get', { analysisId: result.analysisId });
      return analysis.checks
        .filter(({ status }) => status !== 'passed')
        .map(({ rule, columns, countFailed }) => `${rule} ${columns} ${countFailed}`);
    },
  };
}
async function accepted() {
  const dataset = await suggested();
  await dataset.acceptAll();
  return dataset;
}

describe('after a step rewrites a column', () => {
  test('accepted suggestions judge the cleansed table, this month and next, and still catch a bad date', async () => {
    const { datasetId, failures, checkOf } = await accepted();
    const specs = (await call('checks.suggestions', { datasetId })).map(({ spec }) => spec);
    expect(specs).toContainEqual(expect.objectContaining({ rule: 'cleanse_date' }));
    await call('checks.add', { datasetId, specs });
    await finish(call('cleansing.apply', { datasetId }));
    expect(await failures()).toEqual([]);
    expect(await checkOf('matchesPattern', 'shipped')).toMatchObject({
      status: 'active',
      spec: { params: { pattern: expect.stringMatching(/^\\d\{4\}/) } },
    });
    await load(orders(2), { datasetId });
    expect(await failures()).toEqual([]);
    await load(orders(3, 'soon'), { datasetId });
    expect(await failures()).toContain('matchesPattern shipped 1');
  });

  test('suggestions that are accepted later have the new format', async () => {
    const { add, acceptAll, failures, checkOf } = await suggested();
    await add(isoDates);
    await acceptAll();
    expect((await checkOf('matchesPattern', 'shipped')).status).toBe('active');
    expect(await failures()).toEqual([]);
  });

  test('the old pattern returns when the step is switched off, and the user is told each time', async () => {
    const { datasetId, add, failures, checkOf } = await accepted();
    const { spec } = await checkOf('matchesPattern', 'shipped');
    const stepId = await add(isoDates);
    await finish(call('steps.switch', { datasetId, stepId, enabled: false }));
    expect((await checkOf('matchesPattern', 'shipped')).spec).toEqual(spec);
    expect(await failures()).toEqual([]);
    const told = (await call('notifications.list')).filter((each) => each.datasetId === datasetId);
    expect(told.filter(({ message }) => message.includes('now has the new format'))).toHaveLength(2);
  });

  test('a pattern that one bad cell failed is failed by that cell alone', async () => {
    const { datasetId, add, failures } = await accepted();
    await load(orders(2, 'soon'), { datasetId });
    await add(isoDates);
    expect((await failures()).filter((line) => line.startsWith('matchesPattern'))).toEqual([
      'matchesPattern shipped 1',
    ]);
  });

  test('a list of values follows a replacement', async () => {
    const { add, failures, checkOf } = await accepted();
    await add({ step: 'replace', column: 'status', values: { held: 'on hold' } });
    expect((await checkOf('expectedValues', 'status')).spec.params.list).toEqual(['on hold', 'paid', 'sent']);
    expect(await failures()).toEqual([]);
  });

  test('a pattern is archived while the column has none', async () => {
    const { datasetId, add, failures, checkOf } = await accepted();
    const values = Object.fromEntries(Array.from({ length: 60 }, (_, n) => [`${10 + n}KG`, String(10 + n)]));
    const step = { step: 'replace', column: 'weight', values };
    const stepId = await add(step);
    const { id, status } = await checkOf('matchesPattern', 'weight');
    expect([status, await failures()]).toEqual(['archived', []]);
    await finish(call('steps.remove', { datasetId, stepIds: [stepId] }));
    expect((await checkOf('matchesPattern', 'weight')).status).toBe('active');

    await call('checks.setStatus', { datasetId, checkIds: [id], status: 'archived' });
    await finish(call('steps.remove', { datasetId, stepIds: [await add(step)] }));
    expect((await checkOf('matchesPattern', 'weight')).status).toBe('archived');
  });

  test('a pattern follows a step that first changes the format in a later delivery', async () => {
    const { datasetId, add, failures } = await accepted();
    await load(orders(2).replaceAll(/(\d\d)\/(\d\d)\/2024/g, '2024-$2-$1'), { datasetId });
    await add(isoDates);
    await load(orders(3), { datasetId });
    expect(await failures()).toEqual([]);
  });

  test("the user is told that a recipe's pattern is for the dates before its cleanser", async () => {
    const { id: datasetId } = await load(orders(1));
    const pattern = { rule: 'matchesPattern', columns: ['shipped'], params: { pattern: '^[\\d/]+$' } };
    const recipe = { checks: [pattern, { rule: 'cleanse_date', columns: ['shipped'] }] };
    await finish(call('recipes.apply', { datasetId, recipe }));
    expect(await call('notifications.list')).toContainEqual(
      expect.objectContaining({ datasetId, message: expect.stringContaining('expects the format from before') }),
    );
  });
});

describe('an inferred check stays as it is', () => {
  test('when a step spoils one cell', async () => {
    const { add, failures } = await accepted();
    await add({ step: 'edit', column: 'status', where: { ref: 'R-11000' }, from: 'paid', to: 'piad' });
    expect(await failures()).toEqual(['expectedValues status 1']);
  });

  test('when a delivery comes in another format', async () => {
    const { datasetId, failures } = await accepted();
    await load(orders(2).replaceAll('/', '.'), { datasetId });
    expect(await failures()).toEqual(['matchesPattern shipped 240']);
  });

  test('when most rows failed it before the steps too', async () => {
    const { datasetId, add, failures } = await accepted();
    await load(orders(2).replaceAll(/(\d\d)\/(\d\d)\/2024/g, '2024-$2-$1'), { datasetId });
    await add(isoDates);
    await load(orders(3).replaceAll(/[01]\d\/03\/2024/g, 'to follow'), { datasetId });
    expect(await failures()).toContain('matchesPattern shipped 240');
  });

  test('when the user has edited it', async () => {
    const { add, checkOf } = await accepted();
    const check = await checkOf('matchesPattern', 'shipped');
    const spec = { ...check.spec, params: { pattern: '[\\d/]+' } };
    await call('checks.update', { checkId: check.id, spec });
    await add(isoDates);
    expect(await checkOf('matchesPattern', 'shipped')).toMatchObject({ status: 'active', spec });
  });
});
