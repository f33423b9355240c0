import { randomUUID } from 'node:crypto';
import { AssayError, existing } from '@shared/errors';
import type { Rule, RuleDefinition } from '@shared/rules/rule';
import { rebinding } from '../engine/rules/rebind';
import type { Catalog } from './catalog';
import type { Checks } from './checks';
import type { Pipelines } from './pipelines';
import type { Steps } from './steps';

export type RuleChange = (rule?: Rule) => { draft?: RuleDefinition | null; published?: RuleDefinition };

/** The catalog's rules, and which rules are switched off. */
export class Rules {
  constructor(
    private readonly catalog: Catalog,
    private readonly checks: Checks,
    private readonly pipelines: Pipelines,
    private readonly steps: Steps,
  ) {}

  list(): Rule[] {
    return this.catalog.documents<Rule>('SELECT rule FROM rules ORDER BY name');
  }

  named(name: string): Rule | undefined {
    return this.catalog.documents<Rule>('SELECT rule FROM rules WHERE name = ?', name)[0];
  }

  get(id: string): Rule {
    return existing(this.catalog.documents<Rule>('SELECT rule FROM rules WHERE id = ?', id)[0], 'rule');
  }

  /** Changes the rule with `id`, or makes one. Checks, steps and pipelines follow a rule's name and inputs when it is published. */
  save(id: string | undefined, now: string, change: RuleChange): Promise<Rule> {
    return this.catalog.write((run) => {
      const before = id === undefined ? undefined : this.get(id);
      const changed = change(before);
      const { draft = null, published = null } = { ...before, ...changed };
      const rule: Rule = {
        id: id ?? randomUUID(),
        name: (published ?? draft)!.name,
        draft,
        published,
        createdAt: before?.createdAt ?? now,
        updatedAt: now,
        publishedAt: changed.published ? now : (before?.publishedAt ?? null),
      };
      for (const name of [rule.name, draft?.name ?? rule.name]) {
        if ((this.named(name) ?? rule).id !== rule.id)
          throw new AssayError('conflict', `There is already a rule named ${name}.`);
      }
      run('INSERT OR REPLACE INTO rules VALUES (?, ?, ?)', rule.id, rule.name, JSON.stringify(rule));
      if (before?.published && changed.published) {
        const { check, step } = rebinding(before.published, changed.published);
        this.checks.followRule(run, before.name, check);
        this.steps.followRule(run, before.name, check);
        this.pipelines.followRule(run, before.name, step);
        run('UPDATE OR REPLACE disabledRules SET name = ? WHERE name = ?', rule.name, before.name);
      }
      return rule;
    });
  }

  delete(id: string): Promise<void> {
    return this.catalog.write((run) => {
      const [user] = this.pipelines.using(this.get(id).name);
      if (user)
        throw new AssayError('conflict', `The pipeline ${user.name} uses this rule. Take it out of the steps first.`);
      run('DELETE FROM disabledRules WHERE name = ?', this.get(id).name);
      run('DELETE FROM rules WHERE id = ?', id);
    });
  }

  disabled(): Set<string> {
    return new Set(this.catalog.column('SELECT name FROM disabledRules'));
  }

  enable(name: string, enabled: boolean): Promise<void> {
    return this.catalog.write((run) =>
      run(
        enabled ? 'DELETE FROM disabledRules WHERE name = ?' : 'INSERT OR IGNORE INTO disabledRules VALUES (?)',
        name,
      ),
    );
  }
}
