import type { Operation } from '@shared/operations/operation';
import { StoppableProgress } from '../components/JobProgress';
import { perform } from '../components/notify';
import { titleOf } from './wording';

export function RunProgress({ operation }: { operation: Operation }) {
  const abort = () => perform('operations.abort', { operationId: operation.id });
  return <StoppableProgress {...operation} title={titleOf(operation)} action="Abort" onStop={abort} />;
}
