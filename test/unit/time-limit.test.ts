import { expect, onTestFinished, test, vi } from 'vitest';
import { batchesOf, withinTimeLimit } from '../../src-main/engine/rules/time-limit';
import { Session } from '../../src-main/engine/sql/session';

test('work that does not stop at once is still refused on time, and is told to stop', async () => {
  vi.useFakeTimers();
  onTestFinished(() => vi.useRealTimers());
  let signal;
  const endless = (session) => new Promise(() => ({ signal } = session));
  const refused = expect(withinTimeLimit(new Session(), endless)).rejects.toMatchObject({ code: 'limit_exceeded' });
  await vi.advanceTimersByTimeAsync(10_000);
  await refused;
  expect(signal.aborted).toBe(true);
});

test('a batch ends after much text, or at a number of rows', () => {
  const long = 'a'.repeat(150_000);
  const rows = [[long], [long], [long, long], ['a'], [null], ['a'], ['a']];
  expect(batchesOf(rows, 3).join(' ')).toBe('0,2 2,3 3,6 6,7');
});
