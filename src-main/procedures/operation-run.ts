import { randomUUID } from 'node:crypto';
import { toFailure } from '@shared/errors';
import type { LogLine, Operation, OperationDetail, TableResult } from '@shared/operation';
import { counted } from '@shared/wording';
import { inParallel } from '../engine/in-parallel';
import type { Work } from '../jobs/queue';
import { interruption } from '../workspace/operations';
import type { Context } from './context';

/** What was finished since the last save is done again after a crash, which adds no version. */
const saveEveryMs = 1000;
const announceEveryMs = 200;
const tablesAtOnce = 3;
/** The part of a table's progress that reading and profiling it take. */
const readingShare = 0.7;

export const summaryOf = ({ results, log, ...operation }: OperationDetail): Operation => operation;

/** Keeps the record of an operation while it runs: its progress, counts and log, and how it ended. */
export class OperationRun {
  private readonly began = performance.now();
  private readonly earlierMs: number;
  private readonly shares = new Map<TableResult, number>();
  private announced = 0;
  private saved = 0;
  private saving: Promise<void> = Promise.resolve();

  constructor(
    private readonly context: Context,
    readonly operation: OperationDetail,
    readonly signal: AbortSignal,
  ) {
    this.earlierMs = operation.durationMs;
  }

  log(level: LogLine['level'], message: string): void {
    this.operation.log.push({ at: this.context.now(), level, message });
  }

  /** Does `task` to each table that has some status. One that fails does not stop the rest. */
  async each(
    status: 'waiting' | 'read',
    task: (result: TableResult, work: Work) => Promise<Partial<TableResult>>,
  ): Promise<void> {
    const { context, operation, signal } = this;
    const session = context.database.background(signal);
    const [start, span] = status === 'waiting' ? [0, readingShare] : [readingShare, 1 - readingShare];
    const chosen = operation.results.filter((result) => result.status === status);
    await inParallel(chosen, tablesAtOnce, async (result) => {
      signal.throwIfAborted();
      let reached = 0;
      const step: Work['step'] = (name, until) => {
        const from = reached;
        reached = until;
        const progress = (share: number) => {
          this.shares.set(result, start + span * (from + (until - from) * Math.min(1, share)));
          if (performance.now() - this.announced > announceEveryMs) this.announce();
        };
        operation.step = `${result.table}: ${name}`;
        progress(0);
        return progress;
      };
      try {
        const change = await task(result, { session, signal, step });
        if (change.message)
          this.log(change.status === 'failure' ? 'warning' : 'info', `${result.table}: ${change.message}`);
        Object.assign(result, { status: status === 'waiting' ? 'read' : 'success' }, change);
      } catch (error) {
        signal.throwIfAborted();
        Object.assign(result, { status: 'failure', message: toFailure(error).message });
        this.log('warning', `${result.table}: ${result.message}`);
      }
      this.shares.delete(result);
      if (result.status !== 'read') result.endedAt = context.now();
      this.count();
      if (performance.now() - this.saved > saveEveryMs) await this.save();
    });
  }

  save(): Promise<void> {
    this.saved = performance.now();
    const save = () => (this.count(), this.context.operations.save(this.operation));
    return (this.saving = this.saving.then(save, save));
  }

  /** `error` is what stopped the whole run, if anything did. */
  async end(error?: unknown): Promise<void> {
    const { context, operation } = this;
    this.count();
    const { tables, tablesDone, tablesFailed, checksFailed } = operation.counts;
    const firstFault = operation.results.find(({ status }) => status === 'failure')?.message;
    const [status, message] =
      error && this.signal.aborted
        ? (['aborted', context.operationQueue.closing ? interruption : 'It was aborted.'] as const)
        : error
          ? (['failure', toFailure(error).message] as const)
          : tablesFailed > 0
            ? ([
                tablesDone > 0 ? 'warning' : 'failure',
                `${tablesFailed} of ${counted(tables, 'table')} could not be done. ${firstFault}`,
              ] as const)
            : (['success', null] as const);
    const tally = `${tablesDone} of ${counted(tables, 'table')} done${checksFailed > 0 ? `, and ${counted(checksFailed, 'check')} failed` : ''}.`;
    if (error) this.log(status === 'failure' ? 'error' : 'warning', message!);
    this.log('info', tally);
    Object.assign(operation, { status, message, step: '', endedAt: context.now() });
    // What it made is already saved. If this record cannot be, it will read as aborted.
    await this.save().catch(() => {});
    if (!context.operationQueue.closing) await this.notify(tally).catch(() => {});
    this.announce();
  }

  private async notify(message: string): Promise<void> {
    const { id, settings, datastoreName, status } = this.operation;
    const endings = {
      running: '',
      success: 'finished',
      warning: 'finished with a warning',
      failure: 'failed',
      aborted: 'was aborted',
    };
    const notification = {
      id: randomUUID(),
      createdAt: this.context.now(),
      title: `The ${settings.type} of ${datastoreName} ${endings[status]}`,
      message,
      datasetId: null,
      operationId: id,
      read: false,
    };
    await this.context.notifications.add(notification);
    this.context.announce({ type: 'notification', notification });
  }

  private announce(): void {
    this.announced = performance.now();
    this.count();
    this.context.announce({ type: 'operation', operation: summaryOf(this.operation) });
  }

  private count(): void {
    const { operation } = this;
    const { results } = operation;
    const sum = (part: (result: TableResult) => number | boolean) =>
      results.reduce((total, result) => total + Number(part(result)), 0);
    const shares = { waiting: 0, read: readingShare, success: 1, failure: 1 };
    const progress = sum((result) => this.shares.get(result) ?? shares[result.status]) / (results.length || 1);
    operation.progress = Math.max(operation.progress, progress);
    if (operation.status === 'running')
      operation.durationMs = this.earlierMs + Math.round(performance.now() - this.began);
    operation.counts = {
      tables: results.length,
      tablesDone: sum(({ status }) => status === 'success'),
      tablesFailed: sum(({ status }) => status === 'failure'),
      partitions: sum(({ partitions }) => partitions),
      records: sum(({ records }) => records),
      fields: sum(({ fields }) => fields),
      checksSynchronised: sum(({ checksSynchronised }) => checksSynchronised),
      checksFailed: sum(({ checksFailed }) => checksFailed),
    };
  }
}
