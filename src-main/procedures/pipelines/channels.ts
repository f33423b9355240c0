import { AssayError } from '@shared/errors';
import type { Pipeline, PipelineCounts, StoredPipeline } from '@shared/pipelines/pipeline';
import type { Category } from '@shared/rules/rule';
import { admit, identifiersIn, misfitError } from '../../engine/records/admit';
import { runSteps } from '../../engine/records/flow';
import { readRecords, type JsonRecord } from '../../engine/records/read';
import { sameName, type Role } from '../../workspace/pipelines';
import { ActiveRequests, type Waiting } from './active-requests';
import type { Context } from '../context';
import { judgesFor } from './pipeline-steps';

export type ChannelRole = 'source' | 'sink' | 'pipeline';

export interface Listener {
  /** Each record is one line of JSON. Every listener is given the same array, and must not wait for anything. */
  hear(records: string[]): void;
  /** No pipeline feeds the channel any more. */
  removed(): void;
}

interface Activity {
  counts: PipelineCounts;
  requests: ActiveRequests;
}

const announceMilliseconds = 300;

/** Carries records from source channels and requests, through pipelines, to sink channels and answers. */
export class Channels {
  private readonly activities = new Map<string, Activity>();
  private readonly listeners = new Map<Listener, string>();
  private announcing: NodeJS.Timeout | undefined;

  constructor(private readonly context: Context) {}

  /** What is at an address, and the pipelines that it belongs to, whether or not they are running. */
  at(name: string): { role: ChannelRole; pipelines: StoredPipeline[] } {
    const all = this.context.pipelines.list();
    for (const role of ['source', 'sink'] as const) {
      const pipelines = all.filter((pipeline) => sameName(pipeline[role], name));
      if (pipelines.length > 0) return { role, pipelines };
    }
    const pipeline = all.find((other) => sameName(other.name, name));
    if (!pipeline) throw new AssayError('not_found', `There is no channel or pipeline named ${name}.`);
    if (pipeline.requestIdField === null)
      throw new AssayError(
        'not_found',
        `The pipeline ${name} answers no requests, as it has no request identifier field.`,
      );
    return { role: 'pipeline', pipelines: [pipeline] };
  }

  /** A pipeline is at its address only while it runs. */
  roleOf(name: string): ChannelRole {
    const { role, pipelines } = this.at(name);
    if (role === 'pipeline' && !pipelines[0]!.running)
      throw new AssayError('not_found', `The pipeline ${name} is stopped.`);
    return role;
  }

  /** Answers once every running pipeline of the source has processed the records. If one does not fit, none is sent. */
  async send(source: string, json: string): Promise<{ records: number; pipelines: string[] }> {
    const running = this.having('source', source).filter(({ running }) => running);
    if (running.length === 0)
      throw new AssayError('internal', `No running pipeline is connected to the source channel ${source}.`);
    const given = await this.counting(running, () => readRecords(json));
    const admitted = await Promise.all(
      running.map((pipeline) => this.counting([pipeline], () => admit(pipeline, given))),
    );
    await Promise.all(
      running.map(async (pipeline, index) => {
        const processed = await this.process(pipeline, admitted[index]!);
        const { requests } = this.activityOf(pipeline);
        identifiersIn(pipeline, admitted[index]!).forEach((identifier, at) =>
          requests.hear(identifier, processed[at]!),
        );
      }),
    );
    return { records: given.length, pipelines: running.map(({ name }) => name) };
  }

  /** Sends records to one pipeline, and gives those that come out with their request identifiers. */
  ask(name: string, json: string, waiting: Waiting, abandoned: AbortSignal): Promise<string[]> {
    const pipeline = this.answering(name);
    return this.counting([pipeline], async () => {
      const records = await admit(pipeline, readRecords(json));
      // It may have been stopped meanwhile.
      this.answering(name);
      if (records.length === 0) throw new AssayError('invalid_input', 'A request needs a record.');
      const identifiers = identifiersIn(pipeline, records);
      const blank = identifiers.findIndex((identifier) => identifier.trim() === '');
      if (blank >= 0)
        throw misfitError(pipeline, blank, `${pipeline.requestIdField} is required, as the request identifier`);
      return this.activityOf(pipeline).requests.answer(identifiers, waiting, abandoned, () =>
        this.process(pipeline, records),
      );
    });
  }

  /** Gives a function that stops listening. */
  listen(sink: string, listener: Listener): () => void {
    this.listeners.set(listener, sink);
    this.announceSoon();
    return () => void (this.listeners.delete(listener) && this.announceSoon());
  }

  describe(pipeline: StoredPipeline): Pipeline {
    return { ...pipeline, counts: { ...this.activityOf(pipeline).counts }, listeners: this.hearing(pipeline).length };
  }

  resetCounts({ id }: StoredPipeline): void {
    this.activities.delete(id);
  }

  /** Lets go of whoever waits for a pipeline or a channel that is no longer there. */
  changed(): void {
    const all = this.context.pipelines.list();
    for (const [id, { requests }] of this.activities) {
      const pipeline = all.find((other) => other.id === id);
      if (!pipeline?.running || pipeline.requestIdField === null)
        requests.failAll(new AssayError('not_found', 'The pipeline stopped answering requests.'));
      if (!pipeline) this.activities.delete(id);
    }
    for (const [listener, sink] of this.listeners) {
      if (!all.some((pipeline) => sameName(pipeline.sink, sink))) listener.removed();
    }
    this.context.announce({ type: 'pipelines' });
  }

  private having(role: Role, name: string): StoredPipeline[] {
    return this.context.pipelines.list().filter((pipeline) => sameName(pipeline[role], name));
  }

  private answering(name: string): StoredPipeline {
    if (this.roleOf(name) !== 'pipeline') throw new AssayError('not_found', `There is no pipeline named ${name}.`);
    return this.having('name', name)[0]!;
  }

  private hearing({ sink }: StoredPipeline): Listener[] {
    return [...this.listeners].flatMap(([listener, name]) => (sameName(sink, name) ? [listener] : []));
  }

  private activityOf({ id }: StoredPipeline): Activity {
    return this.activities.getOrInsertComputed(id, () => ({
      counts: { processed: 0, valid: 0, cleansed: 0, missing: 0, invalid: 0, refused: 0 },
      requests: new ActiveRequests(),
    }));
  }

  /** Counts a refusal if the work finds fault with the request. */
  private async counting<T>(pipelines: StoredPipeline[], work: () => T | Promise<T>): Promise<T> {
    try {
      return await work();
    } catch (error) {
      if (!(error instanceof AssayError) || error.code === 'not_found') throw error;
      for (const pipeline of pipelines) this.activityOf(pipeline).counts.refused++;
      this.announceSoon();
      throw error;
    }
  }

  private async process(pipeline: StoredPipeline, records: JsonRecord[]): Promise<string[]> {
    const { counts } = this.activityOf(pipeline);
    const processed = await runSteps(pipeline, await judgesFor(this.context, pipeline, 'conflict'), records);
    for (const { category } of processed) counts[category.toLowerCase() as Lowercase<Category>]++;
    counts.processed += processed.length;
    this.announceSoon();
    const lines = processed.map(({ json }) => json);
    for (const listener of this.hearing(pipeline)) listener.hear(lines);
    return lines;
  }

  private announceSoon(): void {
    this.announcing ??= setTimeout(() => {
      this.announcing = undefined;
      this.context.announce({ type: 'pipelines' });
    }, announceMilliseconds).unref();
  }
}

const opened = new WeakMap<Context['pipelines'], Channels>();

export const channelsOf = (context: Context): Channels =>
  opened.getOrInsertComputed(context.pipelines, () => new Channels(context));
