import { randomUUID } from 'node:crypto';
import type { Profile } from '@shared/columns/profile';
import type { RuleDefinition } from '@shared/rules/rule';
import { sentenceOf, type Step, type StepOf } from '@shared/steps/step';
import type { Catalog, Run } from './catalog';
import type { Results } from './results';

export interface StoredStep {
  id: string;
  enabled: boolean;
  sentence: string;
  /** Versions that format 1 made, which count as deliveries and hold this step's result already. */
  doneIn?: string[];
  /**
   * A step that names a rule is here, to follow the renaming of rules and datasets. Any other may be large, and is the
   * stored result with this `id`.
   */
  spec?: StepOf<'cleanse'>;
}

/** What a step ran with, so that its version can be rebuilt with the same cells after rules or settings have changed. */
export interface Pinned extends Pick<StoredStep, 'spec'> {
  rules: RuleDefinition[];
  /** Of the version that it ran on. */
  profile: Profile;
}

/** Each dataset's ordered steps. */
export class Steps {
  constructor(
    private readonly catalog: Catalog,
    private readonly results: Results,
  ) {}

  of(datasetId: string): StoredStep[] {
    return this.catalog.documents<StoredStep>('SELECT record FROM steps WHERE datasetId = ? ORDER BY place', datasetId);
  }

  /** The datasets that have a step with this rule switched on. */
  datasetsUsing(rule: string): string[] {
    const query = `SELECT DISTINCT datasetId FROM steps WHERE record ->> '$.spec.rule' = ? COLLATE NOCASE AND record ->> 'enabled'`;
    return this.catalog.column(query, rule);
  }

  async definitionOf({ id, spec }: Pick<StoredStep, 'id' | 'spec'>): Promise<Step> {
    return spec ?? this.results.get<Step>(id);
  }

  /** A dataset's steps, as its recipe has them. */
  definitionsOf(datasetId: string): Promise<Step[]> {
    return Array.fromAsync(this.of(datasetId), async (step) => ({
      ...(await this.definitionOf(step)),
      ...(!step.enabled && { enabled: false }),
    }));
  }

  /** Whether the same step is on among `others`. */
  async hasSame(step: StoredStep, others: StoredStep[]): Promise<boolean> {
    const alike = others.filter(({ enabled, sentence }) => enabled && sentence === step.sentence);
    const [own, ...rest] = await Array.fromAsync([step, ...alike], async (each) =>
      JSON.stringify(await this.definitionOf(each)),
    );
    return rest.includes(own!);
  }

  /** Stores what a step holds. It belongs to no dataset until it is saved in a list. */
  async prepare({ enabled = true, ...step }: Step): Promise<StoredStep> {
    const held = step.step === 'cleanse' ? { id: randomUUID(), spec: step } : { id: await this.results.put(step) };
    return { ...held, enabled, sentence: sentenceOf(step) };
  }

  /** Of a step that is stored already, only the place and switch are saved: its rule may have been renamed meanwhile. */
  save(run: Run, datasetId: string, steps: StoredStep[]): void {
    const ids = JSON.stringify(steps.map(({ id }) => id));
    run('DELETE FROM steps WHERE datasetId = ? AND id NOT IN (SELECT value FROM json_each(?))', datasetId, ids);
    const upsert = `INSERT INTO steps VALUES (?, ?, ?, ?) ON CONFLICT (id) DO UPDATE
      SET place = excluded.place, record = json_set(record, '$.enabled', excluded.record -> 'enabled')`;
    for (const [place, step] of steps.entries()) run(upsert, step.id, datasetId, place, JSON.stringify(step));
  }

  followRule(run: Run, rule: string, change: (spec: StepOf<'cleanse'>) => StepOf<'cleanse'>): void {
    const query = `SELECT record FROM steps WHERE record ->> '$.spec.rule' = ? COLLATE NOCASE`;
    for (const step of this.catalog.documents<StoredStep>(query, rule)) {
      const spec = change(step.spec!);
      run(
        'UPDATE steps SET record = ? WHERE id = ?',
        JSON.stringify({ ...step, spec, sentence: sentenceOf(spec) }),
        step.id,
      );
    }
  }
}
