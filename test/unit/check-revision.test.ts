import { describe, expect, test } from 'vitest';
import { describeChange } from '../../src-shared/checks/check-changes';
import { useAssay } from '../support/assay';
import { operating } from '../support/operating';

const assay = useAssay();
const { call, finish } = assay;
const { folder, run } = operating(assay);

/** Amounts run from 10 to 16, times `scale`. The last `repeats` rows share their ids with others. */
const stock = ({ scale = 1, repeats = 0, kinds = ['nut', 'bolt'] } = {}) =>
  `id,amount,kind\n${Array.from(
    { length: 600 },
    (_, row) => `${1 + (row % (600 - repeats))},${(10 + (row % 7)) * scale},${kinds[row % kinds.length]}\n`,
  ).join('')}`;
const faulty = stock({ scale: 100, repeats: 3 });

async function accepted() {
  const store = await folder({ 'stock.csv': stock() });
  const first = await run(store.id);
  const { datasetId } = first.results[0];
  const checks = async (status) =>
    (await call('checks.list', { datasetId })).filter((check) => check.status === status);
  const active = async () => (await checks('active')).map(({ id, spec }) => ({ id, spec }));
  const changes = async (status = 'draft') => (await checks(status)).filter(({ inferred }) => inferred?.replaces);
  const profile = (settings = {}) => run(store.id, settings);
  const scan = () => run(store.id, { type: 'scan' });
  return { ...store, first, datasetId, active, changes, profile, scan, before: await active() };
}
const ofRule = (checks, rule) => checks.find(({ spec }) => spec.rule === rule);
const listOf = ({ results }) => results[0].checkChanges.map(({ action, title }) => `${action} ${title.split(' ')[0]}`);

describe.each([true, false])('a profile with asDraft %s', (asDraft) => {
  test('leaves failing checks as they are, and suggests the changes', async () => {
    const store = await accepted();
    store.put('stock.csv', faulty);
    const operation = await store.profile({ asDraft });
    expect(await store.active()).toEqual(store.before);
    expect((await store.changes()).map(({ inferred }) => inferred.replaces)).toEqual(
      ['unique', 'between'].map((rule) => ({ checkId: ofRule(store.before, rule).id, failing: true })),
    );
    expect(operation.counts).toMatchObject({ checksChanged: 0, changesSuggested: 2, checksFailed: 2 });
    expect(describeChange(operation.results[0].checkChanges[0])).toMatch(
      /^id .*: rows that must pass from 100% to 96%\. It fails, so it stays as it is\.$/,
    );
    expect((await store.scan()).verdict.status).toBe('failed');
  });

  test('at a lower level never archives a check that fails, though no scan has seen it fail', async () => {
    const store = await accepted();
    store.put('stock.csv', stock({ scale: 100 }));
    const operation = await store.profile({ asDraft, level: 1 });
    const left = store.before.filter(({ spec }) => asDraft || spec.rule !== 'unique');
    expect(await store.active()).toEqual(left);
    expect(listOf(operation)).toEqual([...(asDraft ? [] : ['archived id']), 'kept amount']);
  });

  test('of some of the rows, or of none, changes no active check', async () => {
    const store = await accepted();
    store.put('stock.csv', `${stock()}601,9999,nut\n`);
    await store.profile({ asDraft, recordLimit: 50 });
    await store.profile({ asDraft, recordLimit: 50, level: 0 });
    store.put('stock.csv', 'id,amount,kind\n');
    expect((await store.profile({ asDraft, level: 0 })).status).toBe('warning');
    expect(await store.active()).toEqual(store.before);
  });
});

test('a passing check takes new limits only as an active check, and the run lists the old and the new', async () => {
  const store = await accepted();
  expect(store.first.results[0].checkChanges.map(({ action, checkId }) => [action, checkId])).toEqual(
    store.before.map(({ id }) => ['added', id]),
  );
  store.put('stock.csv', stock({ scale: 1.5 }));
  expect(listOf(await store.profile({ asDraft: true }))).toEqual(['suggested amount']);
  expect(await store.active()).toEqual(store.before);

  const operation = await store.profile();
  const [old, fresh] = [ofRule(store.before, 'between'), ofRule(await store.active(), 'between')];
  expect(fresh.spec.params.max).toBeGreaterThan(old.spec.params.max);
  expect(operation.results[0].checkChanges).toMatchObject([{ action: 'changed', checkId: old.id, failing: false }]);
  expect(operation.results[0].checkChanges[0].differences).toContainEqual({
    setting: 'max',
    before: old.spec.params.max,
    after: fresh.spec.params.max,
  });
  expect(await store.changes()).toEqual([]);
  expect(listOf(await store.profile())).toEqual([]);
});

test('an accepted change takes the place of its check, and a dismissed one is not suggested again', async () => {
  const store = await accepted();
  store.put('stock.csv', faulty);
  await store.profile();
  const [unique, between] = await store.changes();
  await store.profile();
  expect((await store.changes()).map(({ id }) => id)).toEqual([unique.id, between.id]);

  await call('checks.setStatus', { datasetId: store.datasetId, checkIds: [between.id], status: 'active' });
  await call('checks.update', { checkId: unique.id, status: 'archived' });
  expect(listOf(await store.profile())).toEqual(['kept id']);
  expect(await store.changes()).toEqual([]);
  expect(await store.active()).toEqual(
    store.before.map((check) => (check.spec.rule === 'between' ? { id: between.id, spec: between.spec } : check)),
  );

  await call('checks.update', { checkId: unique.id, status: 'active' });
  expect(await store.active()).toHaveLength(store.before.length);
  expect((await store.scan()).verdict.status).toBe('passed');
});

test('Suggest leaves active checks alone, and a change that is no longer called for is withdrawn', async () => {
  const store = await accepted();
  store.put('stock.csv', stock({ kinds: ['nut', 'bolt', 'nail'] }));
  await store.scan();
  await finish(call('inference.run', { datasetId: store.datasetId }));
  expect(await store.active()).toEqual(store.before);
  expect((await store.changes()).map(({ spec }) => spec.rule)).toEqual(['expectedValues']);
  expect(describeChange((await store.profile()).results[0].checkChanges[0])).toContain('the list gains “nail”');
  store.put('stock.csv', stock());
  await store.profile({ asDraft: true });
  expect(await store.changes()).toEqual([]);
});

test("a deleted dataset's values do not stay in the lists of changed checks", async () => {
  const store = await accepted();
  const record = async () => JSON.stringify(await call('operations.get', { operationId: store.first.id }));
  expect(await record()).toContain('bolt');
  await call('datasets.delete', { datasetId: store.datasetId });
  expect(await record()).not.toContain('bolt');
});
