/// <reference types="electron-vite/node" />
import { availableParallelism } from 'node:os';
import workerpool from 'workerpool';
import { AssayError, type ErrorCode } from '@shared/errors';
import type { Tasks } from './worker';
import script from './worker?modulePath';

/** Runs a function of `worker.ts` on another thread. Arrays from `shared.ts` are passed without being copied. */
export type Run = <Name extends keyof Tasks>(
  name: Name,
  ...input: Parameters<Tasks[Name]>
) => Promise<Awaited<ReturnType<Tasks[Name]>>>;

export const threads = Math.min(availableParallelism(), 8);

/** Starts threads for as long as `work` takes. Aborting ends them at once, in the middle of whatever they are doing. */
export async function withWorkers<T>(
  signal: AbortSignal | undefined,
  work: (run: Run) => Promise<T>,
  maxWorkers = threads,
): Promise<T> {
  signal?.throwIfAborted();
  const pool = workerpool.pool(script, { workerType: 'thread', maxWorkers, workerTerminateTimeout: 1 });
  let ending: unknown;
  const end = () => void (ending ??= pool.terminate(true));
  const run = async (name: string, ...input: unknown[]): Promise<unknown> => {
    try {
      if (ending) throw new Error('The workers have ended.');
      return await pool.exec(name, input);
    } catch (error) {
      signal?.throwIfAborted();
      // An error loses its class between threads.
      const { code, message } = error as { code?: string; message: string };
      throw code && /^[a-z_]+$/.test(code) ? new AssayError(code as ErrorCode, message) : error;
    }
  };
  signal?.addEventListener('abort', end);
  // The threads start while the caller reads its data. One that cannot start fails the task that it is given.
  void Promise.allSettled(Array.from({ length: maxWorkers }, () => run('methods')));
  try {
    return await work(run as Run);
  } finally {
    signal?.removeEventListener('abort', end);
    end();
    await ending;
  }
}
