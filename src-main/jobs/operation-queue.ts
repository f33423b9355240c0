import { AssayError } from '@shared/errors';
import type { OperationDetail } from '@shared/operations/operation';
import { interruption } from '../workspace/operations';

interface Entry {
  /** Its work changes it as it goes. */
  operation: OperationDetail;
  stop: AbortController;
  ended: Promise<void>;
}

/** The operations under way, one at a time for each datastore. They take no job's turn, so imports go on beside them. */
export class OperationQueue {
  private readonly entries = new Map<number, Entry>();
  closing = false;

  /** `work` is called even if the operation is aborted while it waits, since it records the end. It must not throw. */
  add(operation: OperationDetail, work: (signal: AbortSignal) => Promise<void>): void {
    if (this.closing) throw new AssayError('cancelled', interruption);
    if (this.entries.has(operation.id)) throw new AssayError('conflict', 'That operation is already running.');
    const stop = new AbortController();
    const earlier = [...this.entries.values()].filter(
      (entry) => entry.operation.settings.datastoreId === operation.settings.datastoreId,
    );
    const aborted = new Promise((resolve) => stop.signal.addEventListener('abort', resolve));
    const ended = Promise.race([Promise.all(earlier.map((entry) => entry.ended)), aborted])
      .then(() => work(stop.signal))
      .finally(() => this.entries.delete(operation.id));
    this.entries.set(operation.id, { operation, stop, ended });
  }

  find(id: number): OperationDetail | undefined {
    return this.entries.get(id)?.operation;
  }

  some(test: (operation: OperationDetail) => boolean): boolean {
    return [...this.entries.values()].some(({ operation }) => test(operation));
  }

  async wait(id: number): Promise<void> {
    await this.entries.get(id)?.ended;
  }

  /** Answers once they have stopped. */
  async abort(chosen: (operation: OperationDetail) => boolean): Promise<void> {
    const entries = [...this.entries.values()].filter(({ operation }) => chosen(operation));
    for (const { stop } of entries) stop.abort();
    await Promise.all(entries.map(({ ended }) => ended));
  }

  close(): Promise<void> {
    this.closing = true;
    return this.abort(() => true);
  }
}
