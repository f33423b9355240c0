import { readFileSync } from 'node:fs';
import { rename } from 'node:fs/promises';
import { expect, onTestFinished, test, vi } from 'vitest';
import { move } from '../../src-main/engine/move';
import { scratch } from '../support/assay';

// Only Windows refuses to rename an open file, so its refusals are played here.
vi.mock('node:fs/promises', { spy: true });
vi.mock('node:timers/promises', () => ({ setTimeout: async () => {} }));

const { path, write } = scratch();
const held = Object.assign(new Error('held'), { code: 'EPERM' });

test('on Windows, a rename waits a while for a file that is held open, and for nothing else', async () => {
  const platform = vi.spyOn(process, 'platform', 'get').mockReturnValue('win32');
  onTestFinished(() => platform.mockRestore());

  vi.mocked(rename).mockRejectedValueOnce(held).mockRejectedValueOnce(held);
  const kept = write('old');
  await move(write('new'), kept);
  expect(readFileSync(kept, 'utf8')).toBe('new');

  vi.mocked(rename).mockClear();
  await expect(move(path('absent'), kept)).rejects.toMatchObject({ code: 'ENOENT' });
  expect(rename).toHaveBeenCalledOnce();

  vi.mocked(rename).mockRejectedValue(held);
  await expect(move(write('newer'), kept)).rejects.toBe(held);
});
