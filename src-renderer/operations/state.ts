import type { Operation } from '@shared/operations/operation';
import type { Input } from '@shared/procedures';
import { useValue } from '../state/answers';
import { invalidate } from '../state/invalidation';
import { go } from '../state/navigation';
import { cachedAnswer, updateAnswer, queriesOf, outdate } from '../state/query-client';

const running = { filter: { statuses: ['running'] }, descending: false } satisfies Input<'operations.list'>;

/** Oldest first. */
export const useRunning = (): Operation[] => useValue('operations.list', running)?.items ?? [];

/** An event carries an operation's progress, so the lists are asked for again only when one starts or ends. */
export function recordOperation(operation: Operation): void {
  const wasRunning = cachedAnswer('operations.list', running)?.items.some(({ id }) => id === operation.id);
  updateAnswer('operations.list', {}, ({ items, total }) => ({
    items: items.map((other) => (other.id === operation.id ? operation : other)),
    total,
  }));
  for (const query of queriesOf('operations.get', { operationId: operation.id })) void outdate(query);
  if (!wasRunning || operation.status !== 'running') invalidate({ type: 'operation', operation });
}

export const showRun = (operationId: number): void => go({ screen: 'activity', id: String(operationId) });
