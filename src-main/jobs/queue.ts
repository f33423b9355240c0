import { randomUUID } from 'node:crypto';
import { AssayError, toFailure } from '@shared/errors';
import { resultOf, type Job, type JobResult } from '@shared/activity/job';
import { logged } from '@shared/log';
import type { Progress, Session } from '../engine/sql/session';
import type { JobMatch } from '../workspace/job-history';
import type { Workspace } from '../workspace/workspace';

export interface Work {
  session: Session;
  signal: AbortSignal;
  /** Starts a stage that takes the job's progress up to `until`. */
  stage: (name: string, until: number) => Progress;
}

export interface ParentWork extends Work {
  /** Its progress also names what a child is doing. */
  stage: (name: string, until: number) => (share: number, doing?: string) => void;
}

export type JobRequest = Pick<Job, 'type' | 'title' | 'datasetId' | 'requestedBy'> &
  Partial<Pick<Job, 'id' | 'automatic' | 'tag'>>;
type Run<Given = Work> = (work: Given) => Promise<JobResult | void>;

/** How a job is scheduled, and who hears of it. */
interface Handling {
  /** No two jobs use the same one at once. Without one, it is the job's dataset. */
  resource?: string;
  takesSlot?: boolean;
  /** A child stops with its parent. */
  parentSignal?: AbortSignal;
  announce?: (job: Job) => void;
  /** Records how it ended, before anyone is told. */
  saveEnd?: (job: Job) => Promise<void>;
}

interface Entry extends Handling {
  job: Job;
  run: Run<ParentWork>;
  stop: AbortController;
  stopped: AbortSignal;
  /** Held by a job that gives way. It stops the present attempt, and not the job. */
  attempt?: AbortController;
  ended: PromiseWithResolvers<Job>;
}

/** Two, so that a small file does not wait for a large one. */
const slots = 2;
const announceEveryMs = 100;
const interruption = { code: 'cancelled', message: 'Assay was closed before this finished.' } as const;
const unstarted = { status: 'queued', progress: 0, stage: 'Waiting', startedAt: null } as const;

const shareResource = (a: Entry, b: Entry) => a.resource !== undefined && a.resource === b.resource;

/** Given a job that has ended, it gives that job ready to run again. */
export const newJob = (request: JobRequest, now: string): Job => ({
  id: randomUUID(),
  createdAt: now,
  ...request,
  ...unstarted,
  error: null,
  result: {},
  endedAt: null,
});

/** Runs long work in the order asked, one job at a time for each dataset. */
export class JobQueue {
  private readonly entries = new Map<string, Entry>();
  private readonly barred = new Set<string | null>();
  private closing = false;

  private constructor(
    private readonly workspace: Workspace,
    private readonly now: () => string,
    private readonly announce: (job: Job) => void,
  ) {}

  static async open(workspace: Workspace, now: () => string, announce: (job: Job) => void): Promise<JobQueue> {
    const stranded = workspace.jobHistory
      .unfinished()
      .map((job): Job => ({ ...job, status: 'interrupted', stage: '', error: interruption }));
    if (stranded.length > 0) await workspace.jobHistory.save(...stranded);
    return new JobQueue(workspace, now, announce);
  }

  /** A job that `givesWay` is stopped for any that it holds up, and starts afresh later. It must be safe to repeat. */
  async add(request: JobRequest, run: Run, { givesWay = false } = {}): Promise<Job> {
    if (this.closing) throw new AssayError(interruption.code, interruption.message);
    const job = newJob(request, this.now());
    const save = (saved: Job) => this.workspace.jobHistory.save(saved);
    await save(job);
    this.enqueue(job, run, { takesSlot: true, announce: this.announce, saveEnd: save }, givesWay);
    return job;
  }

  /** Queues a saved job whose work is done by its children. It takes no slot, and no dataset's turn. */
  addParent(
    job: Job,
    run: Run<ParentWork>,
    handling: Required<Pick<Handling, 'resource' | 'announce' | 'saveEnd'>>,
  ): void {
    this.enqueue(job, run, handling);
  }

  /**
   * Runs part of some larger work in its dataset's turn, and answers when it has ended. It is neither stored nor listed.
   * It takes no slot, so it holds up no other dataset, and the parent must limit how many it runs at once.
   */
  runChild(request: JobRequest, run: Run, handling: Pick<Handling, 'parentSignal' | 'announce'> = {}): Promise<Job> {
    return this.enqueue(newJob(request, this.now()), run, handling).ended.promise;
  }

  last(match: JobMatch): Job | null {
    const job = this.workspace.jobHistory.last(match);
    return job ? (this.entries.get(job.id)?.job ?? job) : null;
  }

  latest(limit: number): Job[] {
    return this.workspace.jobHistory.latest(limit).map((job) => this.entries.get(job.id)?.job ?? job);
  }

  async wait(id: string): Promise<Job> {
    const job = (await this.entries.get(id)?.ended.promise) ?? this.workspace.jobHistory.find(id);
    if (!job) throw new AssayError('not_found', 'There is no such job.');
    return job;
  }

  /** Waits for a job, and throws what stopped it. */
  async finish(started: Promise<Job>): Promise<JobResult> {
    return resultOf(await this.wait((await started).id));
  }

  /** Answers once the jobs have stopped. */
  async cancel(chosen: (job: Job) => boolean): Promise<void> {
    const entries = [...this.entries.values()].filter(({ job }) => chosen(job));
    for (const entry of entries) entry.stop.abort();
    this.startNext();
    await Promise.all(entries.map(({ ended }) => ended.promise));
  }

  /** Does `work` with no job running on a dataset. Those that its jobs ask for as they end are cancelled too. */
  async without<T>(datasetId: string, work: () => Promise<T>): Promise<T> {
    const isOwn = (job: Job) => job.datasetId === datasetId;
    this.barred.add(datasetId);
    try {
      while (this.entries.values().some(({ job }) => isOwn(job))) await this.cancel(isOwn);
      return await work();
    } finally {
      this.barred.delete(datasetId);
    }
  }

  close(): Promise<void> {
    this.closing = true;
    return this.cancel(() => true);
  }

  private enqueue(job: Job, run: Run<ParentWork>, handling: Handling, givesWay = false): Entry {
    const stop = new AbortController();
    if (this.closing || this.barred.has(job.datasetId)) stop.abort();
    const entry: Entry = {
      resource: job.datasetId ?? undefined,
      ...handling,
      job,
      run,
      stop,
      stopped: handling.parentSignal ? AbortSignal.any([stop.signal, handling.parentSignal]) : stop.signal,
      attempt: givesWay ? new AbortController() : undefined,
      ended: Promise.withResolvers(),
    };
    this.entries.set(job.id, entry);
    entry.announce?.(job);
    setImmediate(() => this.startNext());
    return entry;
  }

  private startNext(): void {
    const all = [...this.entries.values()];
    const waiting = all.filter(({ job }) => job.status === 'queued');
    // Jobs of one type keep their order, so that the one asked for last has the last word.
    const isAwaited = (entry: Entry) =>
      !entry.attempt ||
      waiting.some((other) => !other.attempt && other.job.type === entry.job.type && shareResource(other, entry));
    // A job that waits for a slot keeps its turn, or a child, which needs none, would overtake it.
    const ahead = all.filter(({ job }) => job.status !== 'queued');
    for (const entry of [...waiting.filter(isAwaited), ...waiting.filter((other) => !isAwaited(other))]) {
      const rival = ahead.find((other) => shareResource(other, entry));
      const inSlots = ahead.filter(({ job, takesSlot }) => takesSlot && job.status !== 'queued');
      ahead.push(entry);
      if ((!rival && (!entry.takesSlot || inSlots.length < slots)) || entry.stopped.aborted) void this.execute(entry);
      else if (!entry.attempt) (rival ? [rival] : inSlots).find((other) => !isAwaited(other))?.attempt?.abort();
    }
  }

  private async execute(entry: Entry): Promise<void> {
    const { stopped, attempt } = entry;
    const signal = attempt ? AbortSignal.any([stopped, attempt.signal]) : stopped;
    let announced = 0;
    const update = (change: Partial<Job>) => {
      entry.job = { ...entry.job, ...change };
      announced = performance.now();
      entry.announce?.(entry.job);
    };
    let reached = 0;
    const stage: ParentWork['stage'] = (name, until) => {
      const from = reached;
      reached = until;
      update({ stage: name, progress: Math.max(from, entry.job.progress) });
      return (share, doing = name) => {
        const progress = from + (until - from) * Math.min(1, share);
        if (progress > entry.job.progress && performance.now() - announced > announceEveryMs)
          update({ progress, stage: doing });
      };
    };

    entry.job = { ...entry.job, status: 'running', startedAt: this.now() };
    let outcome: Partial<Job> = { status: 'succeeded', progress: 1 };
    try {
      signal.throwIfAborted();
      await using session = this.workspace.database.background(signal).scope();
      outcome.result = (await entry.run({ session, signal, stage })) ?? {};
    } catch (error) {
      if (signal.aborted && !stopped.aborted) {
        entry.attempt = new AbortController();
        update(unstarted);
        return this.startNext();
      }
      if (!signal.aborted) outcome = { status: 'failed', error: toFailure(error, `Running a job (${entry.job.type})`) };
      else outcome = this.closing ? { status: 'interrupted', error: interruption } : { status: 'cancelled' };
    }
    const job = { ...entry.job, ...outcome, stage: '', endedAt: this.now() };
    // What the job made is already saved. If this record cannot be, it will read as interrupted.
    await entry.saveEnd?.(job).catch(logged('Saving the end of a job'));
    this.entries.delete(job.id);
    update(job);
    entry.ended.resolve(job);
    this.startNext();
  }
}
