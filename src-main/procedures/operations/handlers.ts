import { isActive } from '@shared/activity/job';
import { AssayError } from '@shared/errors';
import { operations } from '@shared/operations/procedures';
import { family } from '../family';
import { deleteResults } from './results';
import { resumeOperation, startOperation } from './parent-job';

export default family(operations, {
  'operations.run': ({ settings }, context) => startOperation(context, settings),

  'operations.get': ({ operationId }, { operations }) => operations.detailOf(operationId),

  'operations.wait': ({ operationId }, { jobs, operations }) =>
    jobs.wait(operations.jobOf(operationId).id).then(() => operations.detailOf(operationId)),

  'operations.list': (query, { operations }) => operations.list(query),

  'operations.days': ({ filter }, { operations }) => operations.days(filter),

  async 'operations.abort'({ operationId }, { jobs, operations }) {
    const job = operations.jobOf(operationId);
    if (!isActive(job)) throw new AssayError('conflict', 'That operation has already ended.');
    await jobs.cancel(job.id);
    return operations.get(operationId);
  },

  'operations.resume': ({ operationId }, context) => resumeOperation(context, operationId),

  'operations.rerun': ({ operationId }, context) =>
    startOperation(context, context.operations.get(operationId).settings),

  async 'operations.delete'({ operationId }, context) {
    if (isActive(context.operations.jobOf(operationId)))
      throw new AssayError('conflict', 'That operation is running. Abort it, or wait for it to end.');
    context.operations.deleting.add(operationId);
    try {
      await deleteResults(context, operationId);
      await context.operations.delete('id', operationId);
    } finally {
      context.operations.deleting.delete(operationId);
    }
    context.announce({ type: 'operations' });
  },
});
