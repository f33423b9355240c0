import { once } from 'node:events';
import { afterEach, beforeEach, expect, test } from 'vitest';
import { JobQueue } from '../../src-main/jobs/queue';
import { openWorkspace } from '../../src-main/workspace/workspace';

let workspace, queue, started;
beforeEach(async () => {
  workspace = await openWorkspace(undefined);
  queue = await JobQueue.open(
    workspace,
    () => new Date().toISOString(),
    () => {},
  );
  started = [];
});
afterEach(() => queue.close().then(workspace.close));

/** A job that runs until it is released or stopped. */
async function add(title, datasetId, type, givesWay = false) {
  let release;
  const released = new Promise((resolve) => (release = resolve));
  const run = async ({ signal }) => {
    started.push(title);
    await Promise.race([released, once(signal, 'abort')]);
    signal.throwIfAborted();
  };
  const { id } = await queue.add({ title, datasetId, type, requestedBy: 'test' }, run, { givesWay });
  const finish = async () => (release(), (await queue.wait(id)).status);
  return { id, finish, status: () => queue.last({ jobId: id }).status };
}
const order = (...titles) => expect.poll(() => started, { interval: 5 }).toEqual(titles);

test('a job gives way to one on its dataset, and starts afresh after the last of them', async () => {
  const suggest = await add('suggest', 'a', 'inference', true);
  await order('suggest');
  const asked = [await add('correlate', 'a', 'correlate'), await add('problems', 'a', 'problems')];
  await order('suggest', 'correlate');
  expect(suggest.status()).toBe('queued');
  for (const job of [...asked, suggest]) expect(await job.finish()).toBe('succeeded');
  await order('suggest', 'correlate', 'problems', 'suggest');
});

test('it is not queued twice, since the one that waits will see all that the second would', async () => {
  const step = await add('step', 'a', 'cleanse');
  const [first, second] = [await add('check', 'a', 'analysis', true), await add('check', 'a', 'analysis', true)];
  expect(second.id).toBe(first.id);
  await step.finish();
  await order('step', 'check');
  expect((await add('check', 'a', 'analysis', true)).id).not.toBe(first.id);
});

test('it gives way to another dataset only when there is no room for both', async () => {
  const suggest = await add('suggest', 'a', 'inference', true);
  await order('suggest');
  await add('second', 'b', 'import');
  await order('suggest', 'second');
  expect(suggest.status()).toBe('running');
  await add('third', 'c', 'import');
  await order('suggest', 'second', 'third');
  await queue.cancel(suggest.id);
  expect(suggest.status()).toBe('cancelled');
});

test('it stays ahead of a job of its own type, whose result it would overwrite', async () => {
  const suggest = await add('suggest', 'a', 'inference', true);
  await order('suggest');
  const asked = await add('asked', 'a', 'inference');
  await new Promise(setImmediate);
  for (const job of [suggest, asked]) expect(await job.finish()).toBe('succeeded');
  await order('suggest', 'asked');
});
