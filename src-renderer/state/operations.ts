import type { Operation } from '@shared/operations/operation';
import { create } from 'zustand';
import { call } from '../transport';
import { go } from './navigation';

/** Oldest first. */
export const useRunning = create<Operation[]>(() => []);

const heardOf = new Set<number>();

export function recordOperation(operation: Operation): void {
  heardOf.add(operation.id);
  const others = useRunning.getState().filter(({ id }) => id !== operation.id);
  useRunning.setState(
    operation.status === 'running' ? [...others, operation].sort((a, b) => a.id - b.id) : others,
    true,
  );
}

export async function loadRunning(): Promise<void> {
  const { items } = await call('operations.list', { filter: { statuses: ['running'] } });
  // What arrived as an event in the meantime is at least as new as the list.
  items.filter(({ id }) => !heardOf.has(id)).forEach(recordOperation);
}

export const showRun = (operationId: number): void => go({ screen: 'activity', id: String(operationId) });
