import { randomUUID } from 'node:crypto';
import { AssayError, toFailure } from '@shared/errors';
import { resultOf, type Job, type JobResult } from '@shared/activity/job';
import type { Progress, Session } from '../engine/sql/session';
import type { JobMatch } from '../workspace/job-history';
import type { Workspace } from '../workspace/workspace';

export interface Work {
  session: Session;
  signal: AbortSignal;
  /** Starts a stage that takes the job's progress up to `until`. */
  stage: (name: string, until: number) => Progress;
}

export type JobRequest = Pick<Job, 'type' | 'title' | 'datasetId' | 'requestedBy' | 'automatic' | 'tag'> & {
  id?: string;
};

interface Entry {
  job: Job;
  run: (work: Work) => Promise<JobResult | void>;
  stop: AbortController;
  /** Held by a job that gives way. It stops the present attempt, and not the job. */
  attempt?: AbortController;
  ended: Promise<Job>;
  end: (job: Job) => void;
}

/** Two, so that a small file does not wait for a large one. */
const mostRunning = 2;
const announceEveryMs = 100;
const interruption = { code: 'cancelled', message: 'Assay was closed before this finished.' } as const;
const unstarted = { status: 'queued', progress: 0, stage: 'Waiting', startedAt: null } as const;

const shareDataset = (a: Job, b: Job) => a.datasetId !== null && a.datasetId === b.datasetId;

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
      .map((job): Job => ({ ...job, status: 'interrupted', error: interruption }));
    if (stranded.length > 0) await workspace.jobHistory.save(...stranded);
    return new JobQueue(workspace, now, announce);
  }

  /** A job that `givesWay` is stopped for any that it holds up, and starts afresh later. It must be safe to repeat. */
  async add(request: JobRequest, run: Entry['run'], { givesWay = false } = {}): Promise<Job> {
    if (this.closing) throw new AssayError(interruption.code, interruption.message);
    const job: Job = {
      id: randomUUID(),
      ...request,
      ...unstarted,
      error: null,
      result: {},
      createdAt: this.now(),
      endedAt: null,
    };
    await this.workspace.jobHistory.save(job);
    let end!: Entry['end'];
    const ended = new Promise<Job>((resolve) => (end = resolve));
    const stop = new AbortController();
    if (this.closing || this.barred.has(job.datasetId)) stop.abort();
    this.entries.set(job.id, { job, run, stop, attempt: givesWay ? new AbortController() : undefined, ended, end });
    this.announce(job);
    setImmediate(() => this.startNext());
    return job;
  }

  last(match: JobMatch): Job | null {
    const job = this.workspace.jobHistory.last(match);
    return job ? (this.entries.get(job.id)?.job ?? job) : null;
  }

  latest(limit: number): Job[] {
    return this.workspace.jobHistory.latest(limit).map((job) => this.entries.get(job.id)?.job ?? job);
  }

  async wait(id: string): Promise<Job> {
    const job = (await this.entries.get(id)?.ended) ?? this.workspace.jobHistory.find(id);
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
    await Promise.all(entries.map(({ ended }) => ended));
  }

  /** Does `work` with no job running on a dataset. Those that its jobs ask for as they end are cancelled too. */
  async without<T>(datasetId: string, work: () => Promise<T>): Promise<T> {
    const isOwn = (job: Job) => job.datasetId === datasetId;
    this.barred.add(datasetId);
    try {
      while ([...this.entries.values()].some(({ job }) => isOwn(job))) await this.cancel(isOwn);
      return await work();
    } finally {
      this.barred.delete(datasetId);
    }
  }

  close(): Promise<void> {
    this.closing = true;
    return this.cancel(() => true);
  }

  private startNext(): void {
    const all = [...this.entries.values()];
    const busy = all.filter(({ job }) => job.status !== 'queued');
    const waiting = all.filter(({ job }) => job.status === 'queued');
    // Jobs of one type keep their order, so that the one asked for last has the last word.
    const isAwaited = (entry: Entry) =>
      !entry.attempt ||
      waiting.some(({ job, attempt }) => !attempt && job.type === entry.job.type && shareDataset(job, entry.job));
    for (const entry of [...waiting.filter(isAwaited), ...waiting.filter((other) => !isAwaited(other))]) {
      const rival = busy.find(({ job }) => shareDataset(job, entry.job));
      if ((!rival && busy.length < mostRunning) || entry.stop.signal.aborted) {
        busy.push(entry);
        void this.execute(entry);
      } else if (!entry.attempt) (rival ? [rival] : busy).find((other) => !isAwaited(other))?.attempt?.abort();
    }
  }

  private async execute(entry: Entry): Promise<void> {
    const { stop, attempt } = entry;
    const signal = attempt ? AbortSignal.any([stop.signal, attempt.signal]) : stop.signal;
    let announced = 0;
    const update = (change: Partial<Job>) => {
      entry.job = { ...entry.job, ...change };
      announced = performance.now();
      this.announce(entry.job);
    };
    let reached = 0;
    const stage: Work['stage'] = (name, until) => {
      const from = reached;
      reached = until;
      update({ stage: name, progress: from });
      return (share) => {
        const progress = from + (until - from) * Math.min(1, share);
        if (progress > entry.job.progress && performance.now() - announced > announceEveryMs) update({ progress });
      };
    };

    entry.job = { ...entry.job, status: 'running', startedAt: this.now() };
    let outcome: Partial<Job> = { status: 'succeeded', progress: 1 };
    try {
      signal.throwIfAborted();
      await using session = this.workspace.database.background(signal).scope();
      outcome.result = (await entry.run({ session, signal, stage })) ?? {};
    } catch (error) {
      if (signal.aborted && !stop.signal.aborted) {
        entry.attempt = new AbortController();
        update(unstarted);
        return this.startNext();
      }
      if (!signal.aborted) outcome = { status: 'failed', error: toFailure(error) };
      else outcome = this.closing ? { status: 'interrupted', error: interruption } : { status: 'cancelled' };
    }
    const job = { ...entry.job, ...outcome, stage: '', endedAt: this.now() };
    // What the job made is already saved. If this record cannot be, it will read as interrupted.
    await this.workspace.jobHistory.save(job).catch(() => {});
    this.entries.delete(job.id);
    update(job);
    entry.end(job);
    this.startNext();
  }
}
