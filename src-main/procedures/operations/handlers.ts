import { AssayError } from '@shared/errors';
import type { Operation, OperationDetail, OperationSettings } from '@shared/operations/operation';
import { operations } from '@shared/operations/procedures';
import type { Context } from '../context';
import { family } from '../family';
import { deleteResults } from './results';
import { OperationRun, summaryOf } from './run';
import { carryOut } from './stages';

export function checkSettings({ datastores }: Context, settings: OperationSettings): void {
  if (settings.datastoreId !== null) datastores.get(settings.datastoreId);
  else if ((settings.recordLimit ?? settings.greaterThanTime ?? settings.greaterThanBatch) !== null)
    throw new AssayError(
      'invalid_input',
      'Imported files are taken whole, with no record limit or starting threshold.',
    );
}

function enqueue(context: Context, operation: OperationDetail): Operation {
  Object.assign(operation, { status: 'running', verdict: null, message: null, endedAt: null, stage: 'Waiting' });
  context.operationQueue.add(operation, (signal) => {
    const run = new OperationRun(context, operation, signal);
    return carryOut(context, run).then(
      () => run.end(),
      (error: unknown) => run.end(error),
    );
  });
  context.announce({ type: 'operation', operation: summaryOf(operation) });
  return summaryOf(operation);
}

export async function startOperation(
  context: Context,
  settings: OperationSettings,
  schedule: Operation['schedule'] = null,
): Promise<Operation> {
  checkSettings(context, settings);
  const operation = await context.operations.add({
    settings,
    schedule,
    triggeredBy: context.user,
    createdAt: context.now(),
  });
  return enqueue(context, { ...operation, results: [], log: [] });
}

const detailOf = async ({ operationQueue, operations }: Context, id: number): Promise<OperationDetail> =>
  structuredClone(operationQueue.find(id)) ?? operations.detailOf(id);

/** One that has just ended is in the queue until its record is saved. */
async function ended({ operationQueue, operations }: Context, id: number): Promise<Operation> {
  if (operationQueue.find(id)?.status === 'running')
    throw new AssayError('conflict', 'That operation is running. Abort it, or wait for it to end.');
  await operationQueue.wait(id);
  return operations.get(id);
}

export default family(operations, {
  'operations.run': ({ settings }, context) => startOperation(context, settings),

  'operations.get': ({ operationId }, context) => detailOf(context, operationId),

  async 'operations.wait'({ operationId }, context) {
    await context.operationQueue.wait(operationId);
    return detailOf(context, operationId);
  },

  'operations.list'(query, { operationQueue, operations }) {
    const { items, total } = operations.list(query);
    return {
      total,
      items: items.map((stored) => {
        const live = operationQueue.find(stored.id);
        return live ? summaryOf(live) : stored;
      }),
    };
  },

  'operations.days': ({ filter }, { operations }) => operations.days(filter),

  async 'operations.abort'({ operationId }, { operationQueue, operations }) {
    operations.get(operationId);
    if (!operationQueue.find(operationId)) throw new AssayError('conflict', 'That operation has already ended.');
    await operationQueue.abort(({ id }) => id === operationId);
    return operations.get(operationId);
  },

  async 'operations.resume'({ operationId }, context) {
    if ((await ended(context, operationId)).status !== 'aborted')
      throw new AssayError('conflict', 'Only an aborted operation can be resumed. Rerun this one instead.');
    const operation = await context.operations.detailOf(operationId);
    operation.log.push({ at: context.now(), level: 'info', message: `Resumed by ${context.user}.` });
    return enqueue(context, operation);
  },

  'operations.rerun': ({ operationId }, context) =>
    startOperation(context, context.operations.get(operationId).settings),

  async 'operations.delete'({ operationId }, context) {
    await ended(context, operationId);
    await deleteResults(context, operationId);
    await context.operations.delete(operationId);
    context.announce({ type: 'operations' });
    return null;
  },
});
