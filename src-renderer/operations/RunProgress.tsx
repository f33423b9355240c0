import type { Operation } from '@shared/operations/operation';
import { StoppableProgress } from '../components/JobProgress';
import { notifyFailure } from '../components/notify';
import { call } from '../transport';
import { titleOf } from '../wording/operations';

export function RunProgress({ operation }: { operation: Operation }) {
  const abort = () => void call('operations.abort', { operationId: operation.id }).catch(notifyFailure);
  return <StoppableProgress {...operation} title={titleOf(operation)} action="Abort" onStop={abort} />;
}
