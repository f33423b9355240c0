import { toFailure } from '@shared/errors';
import {
  verdictOfRun,
  type CheckChange,
  type LogLine,
  type Operation,
  type OperationDetail,
  type TableResult,
} from '@shared/operations/operation';
import { inParallel } from '../../engine/in-parallel';
import type { Work } from '../../jobs/queue';
import { interruption } from '../../workspace/operations';
import type { Context } from '../context';
import { notify } from '../activity/notify';
import { notificationOf, outcomeOf, tallyOf } from './outcome';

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
      const stage: Work['stage'] = (name, until) => {
        const from = reached;
        reached = until;
        const progress = (share: number) => {
          this.shares.set(result, start + span * (from + (until - from) * Math.min(1, share)));
          if (performance.now() - this.announced > announceEveryMs) this.announce();
        };
        operation.stage = `${result.table}: ${name}`;
        progress(0);
        return progress;
      };
      try {
        const change = await task(result, { session, signal, stage });
        if (change.portion) this.log('info', `${result.table}: covers only ${change.portion.description}.`);
        if (change.message)
          this.log(
            change.status === 'failure' || change.status === 'warning' ? 'warning' : 'info',
            `${result.table}: ${change.message}`,
          );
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
    const stopped = context.operationQueue.closing ? interruption : 'It was aborted.';
    if (!error) this.settle(outcomeOf(operation));
    else if (this.signal.aborted) this.settle({ status: 'aborted', message: stopped });
    else this.settle({ status: 'failure', message: toFailure(error).message });
    if (error) this.log(operation.status === 'failure' ? 'error' : 'warning', operation.message!);
    this.log('info', tallyOf(operation));
    try {
      await this.save();
    } catch (unsaved) {
      // What it made is already saved. Its record reads as aborted when the workspace is next opened.
      this.settle({ status: 'failure', message: `Its record could not be saved. ${toFailure(unsaved).message}` });
    }
    if (!context.operationQueue.closing) await notify(context, notificationOf(operation));
    this.announce();
  }

  private settle(outcome: Pick<Operation, 'status' | 'message'>): void {
    Object.assign(this.operation, outcome, { stage: '', endedAt: this.context.now() });
    this.operation.verdict = verdictOfRun(this.operation);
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
    const changes = (...actions: CheckChange['action'][]) =>
      sum(({ checkChanges }) => checkChanges.filter(({ action }) => actions.includes(action)).length);
    const shares = { waiting: 0, read: readingShare, success: 1, warning: 1, failure: 1 };
    const progress = sum((result) => this.shares.get(result) ?? shares[result.status]) / (results.length || 1);
    operation.progress = Math.max(operation.progress, progress);
    if (operation.status === 'running')
      operation.durationMs = this.earlierMs + Math.round(performance.now() - this.began);
    operation.counts = {
      tables: results.length,
      tablesDone: sum(({ status }) => status === 'success' || status === 'warning'),
      tablesFailed: sum(({ status }) => status === 'failure'),
      partitions: sum(({ partitions }) => partitions),
      records: sum(({ records }) => records),
      fields: sum(({ fields }) => fields),
      checksSynchronised: sum(({ checksSynchronised }) => checksSynchronised),
      checksChanged: changes('added', 'changed', 'archived'),
      changesSuggested: changes('suggested'),
      checksFailed: sum(({ checksFailed }) => checksFailed),
      tablesPassed: sum(({ verdict }) => verdict?.status === 'passed'),
      tablesFailingChecks: sum(({ verdict }) => verdict?.status === 'failed'),
    };
  }
}
