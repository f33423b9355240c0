import { onlineManager, QueryObserver } from '@tanstack/react-query';
import pLimit from 'p-limit';
import { afterAll, beforeEach, expect, onTestFinished, test, vi } from 'vitest';
import { openAssay } from '../../src-main/procedures/assay';
import { queuedQuery } from '../../src-renderer/state/answers';
import { invalidate } from '../../src-renderer/state/invalidation';
import { cachedAnswer, queryClient, queryOf } from '../../src-renderer/state/query-client';
import { recordOperation } from '../../src-renderer/operations/state';
import { driving, resources, scratch } from '../support/assay';
import { operating, sales } from '../support/operating';

// The window's cache, over a real workspace. Only the bridge between them is replaced.
const bridge = vi.hoisted(() => {
  const assay = { call: vi.fn() };
  vi.stubGlobal('window', { assay });
  return assay;
});
const assay = await openAssay({ resources });
afterAll(() => assay.close());
assay.listen((event) => (event.type === 'operation' ? recordOperation(event.operation) : invalidate(event)));

const steps = driving(() => assay, scratch());
const { call, load } = steps;
const { folder, start, wait } = operating(steps);
const answer = async (name, input) => ({ value: await call(name, input) });

beforeEach(() => {
  queryClient.clear();
  bridge.call.mockReset().mockImplementation(answer);
});

const requestsOf = (name: string) =>
  bridge.call.mock.calls.filter(([asked]) => asked === name).map(([, input]) => input);

/** Stands for a component that shows the query. */
function show(query) {
  const observer = new QueryObserver(queryClient, query);
  const hide = observer.subscribe(() => {});
  onTestFinished(hide);
  return { observer, hide, data: () => observer.getCurrentResult().data };
}

/** The next request is answered at once, but its answer arrives only on `release`. */
function holdNextAnswer() {
  const [answered, released] = [Promise.withResolvers<void>(), Promise.withResolvers<void>()];
  bridge.call.mockImplementationOnce(async (name, input) => {
    const early = await answer(name, input);
    answered.resolve();
    await released.promise;
    return early;
  });
  return { answered: answered.promise, release: released.resolve };
}

const soon = (read: () => unknown) => expect.poll(read, { timeout: 10_000 });

test('while one request runs, only the newest of those that follow is sent', async () => {
  const { id: datasetId } = await load(sales(1, 9));
  const queue = pLimit(1);
  const page = (offset) => queuedQuery(queue, 'rows.page', { datasetId, query: { filters: [] }, offset, limit: 1 });
  const first = holdNextAnswer();
  const { observer, data } = show(page(0));
  await first.answered;
  for (const offset of [1, 2, 3, 4]) observer.setOptions(page(offset));
  first.release();
  await soon(() => data()?.rows[0].cells[0]).toBe('5');
  expect(requestsOf('rows.page').map(({ offset }) => offset)).toEqual([0, 4]);
});

test('an answer that was on its way during a change is replaced', async () => {
  const { id: datasetId } = await load(sales(1, 3));
  const first = holdNextAnswer();
  const { data } = show(queryOf('datasets.get', { datasetId }));
  await first.answered;
  await call('datasets.update', { datasetId, name: 'Renamed in flight' });
  first.release();
  await soon(() => data()?.name).toBe('Renamed in flight');
});

test('a change drops the answers about that dataset that nothing shows, and leaves those about others', async () => {
  const [changed, other] = [await load(sales(1, 3)), await load(sales(1, 4))].map(({ id }) => ({ datasetId: id }));
  for (const input of [changed, other]) await queryClient.fetchQuery(queryOf('datasets.get', input));
  await call('datasets.update', { ...changed, name: 'Renamed unseen' });
  await soon(() => cachedAnswer('datasets.get', changed)).toBeUndefined();
  expect(cachedAnswer('datasets.get', other)?.profile.countRows).toBe(4);
  expect(requestsOf('datasets.get')).toHaveLength(2);
});

test('an answer is dropped once nothing shows it', async () => {
  const { data, hide } = show(queryOf('rules.list', {}));
  await soon(data).toEqual([]);
  hide();
  await soon(() => queryClient.getQueryCache().getAll()).toEqual([]);
});

test('answers come while the computer is offline', async () => {
  onlineManager.setOnline(false);
  onTestFinished(() => onlineManager.setOnline(true));
  await soon(show(queryOf('rules.list', {})).data).toEqual([]);
});

test('a run over many tables refreshes what is shown at most twice a second, and ends up to date', async () => {
  const length = 40;
  const store = await folder(Object.fromEntries(Array.from({ length }, (_, at) => [`t${at}.csv`, sales(1, 3)])));
  const began = performance.now();
  const operation = await start(store.id, { level: 0 });
  const datasets = show(queryOf('datasets.list', {}));
  const detail = show(queryOf('operations.get', { operationId: operation.id }));
  await wait(operation);
  await soon(() => datasets.data().filter(({ datastoreId }) => datastoreId === store.id)).toHaveLength(length);
  await soon(() => detail.data().status).toBe('success');
  const most = 8 + (performance.now() - began) / 500;
  expect(requestsOf('datasets.list').length).toBeLessThan(most);
  expect(requestsOf('operations.get').length).toBeLessThan(most);
});
