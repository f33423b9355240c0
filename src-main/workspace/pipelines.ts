import { randomUUID } from 'node:crypto';
import { AssayError, existing } from '@shared/errors';
import type { PipelineDefinition, PipelineStep, StoredPipeline } from '@shared/pipelines/pipeline';
import type { Catalog, Run } from './catalog';

export const sameName = (a: string | null, b: string): boolean => a?.toLowerCase() === b.toLowerCase();

const roles = { name: 'a pipeline', source: 'a source channel', sink: 'a sink channel' } as const;
export type Role = keyof typeof roles;
const roleNames = Object.keys(roles) as Role[];

/** Pipelines and channels share one set of addresses. A channel may serve several pipelines, in one role. */
function checkNames(pipeline: PipelineDefinition, others: PipelineDefinition[]): void {
  for (const role of roleNames) {
    const name = pipeline[role];
    if (name === null) continue;
    for (const taken of roleNames) {
      const rivals = taken !== role ? [pipeline, ...others] : role === 'name' ? others : [];
      if (rivals.some((rival) => sameName(rival[taken], name)))
        throw new AssayError('conflict', `${name} is already the name of ${roles[taken]}.`);
    }
  }
}

function put(run: Run, pipeline: StoredPipeline): StoredPipeline {
  run('INSERT OR REPLACE INTO pipelines VALUES (?, ?, ?)', pipeline.id, pipeline.name, JSON.stringify(pipeline));
  return pipeline;
}

/** The catalog's pipelines: what they are and whether they run, never their records. */
export class Pipelines {
  constructor(private readonly catalog: Catalog) {}

  list(): StoredPipeline[] {
    return this.catalog.documents<StoredPipeline>('SELECT pipeline FROM pipelines ORDER BY name');
  }

  get(idOrName: string): StoredPipeline {
    return existing(
      this.catalog.documents<StoredPipeline>(
        'SELECT pipeline FROM pipelines WHERE id = ?1 OR name = ?1 ORDER BY id = ?1 DESC',
        idOrName,
      )[0],
      'pipeline',
    );
  }

  using(rule: string): StoredPipeline[] {
    return this.list().filter(({ steps }) => steps.some((step) => sameName(step.rule, rule)));
  }

  save(id: string | undefined, now: string, definition: PipelineDefinition): Promise<StoredPipeline> {
    return this.catalog.write((run) => {
      const before = id === undefined ? { id: randomUUID(), running: false, createdAt: now } : this.get(id);
      checkNames(
        definition,
        this.list().filter((other) => other.id !== before.id),
      );
      return put(run, { ...before, ...definition, updatedAt: now });
    });
  }

  setRunning(id: string, running: boolean): Promise<StoredPipeline> {
    return this.catalog.write((run) => put(run, { ...this.get(id), running }));
  }

  /** Part of the write that publishes a new form of a rule. */
  followRule(run: Run, rule: string, change: (step: PipelineStep) => PipelineStep): void {
    for (const pipeline of this.using(rule)) {
      const steps = pipeline.steps.map((step) => (sameName(step.rule, rule) ? change(step) : step));
      put(run, { ...pipeline, steps });
    }
  }

  delete(id: string): Promise<void> {
    return this.catalog.write((run) => run('DELETE FROM pipelines WHERE id = ?', this.get(id).id));
  }
}
