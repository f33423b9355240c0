import { randomUUID } from 'node:crypto';
import { AssayError, toFailure } from '@shared/errors';
import { resultOf, type Job, type JobResult } from '@shared/activity/job';
import { logged } from '@shared/log';
import type { Session } from '../engine/sql/session';
import type { JobMatch } from '../workspace/job-history';
import type { Workspace } from '../workspace/workspace';

export interface Work {
  session: Session;
  signal: AbortSignal;
  /** Starts a stage that takes the job's progress up to `until`. A parent's progress also says what a child is doing. */
  stage: (name: string, until: number) => (share: number, doing?: string) => void;
}

export type JobRequest = Pick<Job, 'type' | 'title' | 'datasetId' | 'requestedBy'> &
  Partial<Pick<Job, 'id' | 'automatic' | 'tag'>>;
type Run = (work: Work) => Promise<JobResult | void>;

/** How a job is scheduled, and who hears of it. */
interface Handling {
  /** No two jobs use the same one at once. Without one, it is the job's dataset. */
  resource?: string;
  takesSlot?: boolean;
  /** It is stopped for any job that it holds up, and starts afresh later. It must be safe to repeat, and is not queued twice. */
  givesWay?: boolean;
  /** A child stops with its parent. */
  parentSignal?: AbortSignal;
  announce?: (job: Job) => void;
  /** Records how it ended, before anyone is told. */
  saveEnd?: (job: Job) => Promise<void>;
}

interface Entry extends Handling {
  job: Job;
  run: Run;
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

export const datastoreResource = (id: number | null): string => `datastore ${id}`;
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

/** Runs long work in the order asked, one job at a time for each dataset, and one operation for each datastore. */
export class JobQueue {
  private readonly entries = new Map<string, Entry>();
  /** The work that `without` is doing, and its resource. */
  private readonly exclusive = new Map<Promise<unknown>, string>();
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

  /** Saves a job and queues it. */
  async add(request: JobRequest, run: Run, { givesWay }: Pick<Handling, 'givesWay'> = {}): Promise<Job> {
    this.refuseIfClosing();
    const isTwin = ({ attempt, job: { status, type, datasetId } }: Entry) =>
      attempt && status === 'queued' && type === request.type && datasetId === request.datasetId;
    const twin = givesWay && this.entries.values().find(isTwin);
    if (twin) return twin.job;
    const job = newJob(request, this.now());
    const save = (saved: Job) => this.workspace.jobHistory.save(saved);
    await save(job);
    void this.enqueue(job, run, { takesSlot: true, givesWay, announce: this.announce, saveEnd: save });
    return job;
  }

  /**
   * Queues a job, and answers when it has ended. With no `handling` it is a child: it waits for its dataset's turn, and is
   * neither saved nor announced. It takes no slot, so its parent must limit how many run at once.
   */
  enqueue(job: Job, run: Run, handling: Handling = {}): Promise<Job> {
    const { resource = job.datasetId ?? undefined, parentSignal, givesWay } = handling;
    const stop = new AbortController();
    if (this.closing || this.exclusive.values().some((held) => held === resource)) stop.abort();
    const stopped = parentSignal ? AbortSignal.any([stop.signal, parentSignal]) : stop.signal;
    const attempt = givesWay ? new AbortController() : undefined;
    const ended = Promise.withResolvers<Job>();
    this.entries.set(job.id, { ...handling, resource, job, run, stop, stopped, attempt, ended });
    handling.announce?.(job);
    setImmediate(() => this.startNext());
    return ended.promise;
  }

  last(match: JobMatch): Job | null {
    const job = this.workspace.jobHistory.last(match);
    return job ? (this.entries.get(job.id)?.job ?? job) : null;
  }

  latest(limit: number): Job[] {
    return this.workspace.jobHistory.latest(limit).map((job) => this.entries.get(job.id)?.job ?? job);
  }

  async wait(id: string): Promise<Job> {
    const job = (await this.entries.get(id)?.ended.promise) ?? this.last({ jobId: id });
    if (!job) throw new AssayError('not_found', 'There is no such job.');
    return job;
  }

  /** Waits for a job, and throws what stopped it. */
  async finish(started: Promise<Job>): Promise<JobResult> {
    return resultOf(await this.wait((await started).id));
  }

  /** Answers once the job has stopped. */
  cancel(id: string): Promise<void> {
    // A resumed job keeps its id, and must not be taken for this one.
    const chosen = this.entries.get(id);
    return this.stop((entry) => entry === chosen);
  }

  /** Does `work` with no job running on a dataset or other resource. Jobs that are asked for meanwhile are cancelled too. */
  async without<T>(resource: string, work: () => Promise<T>): Promise<T> {
    this.refuseIfClosing();
    const done = this.stop((entry) => entry.resource === resource).then(work);
    this.exclusive.set(done, resource);
    return done.finally(() => this.exclusive.delete(done));
  }

  /** Stops every job. The work of `without` cannot be stopped, so it is waited for. */
  async close(): Promise<void> {
    this.closing = true;
    await Promise.all([this.stop(() => true), Promise.allSettled(this.exclusive.keys())]);
  }

  private refuseIfClosing(): void {
    if (this.closing) throw new AssayError(interruption.code, interruption.message);
  }

  private async stop(isChosen: (entry: Entry) => boolean): Promise<void> {
    // A job may ask for another as it ends.
    for (let chosen; (chosen = this.entries.values().filter(isChosen).toArray()).length > 0;) {
      for (const { stop } of chosen) stop.abort();
      this.startNext();
      await Promise.all(chosen.map(({ ended }) => ended.promise));
    }
  }

  private startNext(): void {
    const all = [...this.entries.values()];
    const waiting = all.filter(({ job }) => job.status === 'queued');
    // A job that gives way goes last, unless one of its type waits for the same dataset. Those keep their order, so
    // that the result asked for last is the one that stays.
    const hasPriority = (entry: Entry) =>
      !entry.attempt ||
      waiting.some((other) => !other.attempt && other.job.type === entry.job.type && shareResource(other, entry));
    // A job that waits for a slot keeps its turn, or a child, which needs none, would overtake it.
    const ahead = all.filter(({ job }) => job.status !== 'queued');
    for (const entry of [...waiting.filter(hasPriority), ...waiting.filter((other) => !hasPriority(other))]) {
      const rival = ahead.find((other) => shareResource(other, entry));
      const inSlots = ahead.filter(({ job, takesSlot }) => takesSlot && job.status !== 'queued');
      ahead.push(entry);
      if ((!rival && (!entry.takesSlot || inSlots.length < slots)) || entry.stopped.aborted) void this.execute(entry);
      else if (!entry.attempt) (rival ? [rival] : inSlots).find((other) => !hasPriority(other))?.attempt?.abort();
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
    const stage: Work['stage'] = (name, until) => {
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
