import type { Check, CheckSpec } from '@shared/checks/check';
import { existing } from '@shared/errors';
import type { Catalog, Run } from './catalog';

/** A title follows from the rule, which may change, so none is stored. */
export type StoredCheck = Omit<Check, 'title'>;

const insert = (run: Run, check: StoredCheck) =>
  run('INSERT INTO checks (id, datasetId, record) VALUES (?, ?, ?)', check.id, check.datasetId, JSON.stringify(check));

const replace = (run: Run, check: StoredCheck) =>
  run('UPDATE checks SET record = ? WHERE id = ?', JSON.stringify(check), check.id);

/** The catalog's checks. Those of no dataset are the file-level rules for every import. */
export class Checks {
  constructor(private readonly catalog: Catalog) {}

  of(datasetId: string | null): StoredCheck[] {
    return this.select('datasetId IS ?', datasetId);
  }

  /** What an analysis of the dataset runs. */
  activeFor(datasetId: string): StoredCheck[] {
    return [...this.of(datasetId), ...this.of(null)].filter(({ status }) => status === 'active');
  }

  using(rule: string): StoredCheck[] {
    return this.select(`record ->> '$.spec.rule' = ? COLLATE NOCASE`, rule);
  }

  get(id: string): StoredCheck {
    return existing(this.select('id = ?', id)[0], 'check');
  }

  add(checks: StoredCheck[]): Promise<void> {
    return this.catalog.write((run) => checks.forEach((check) => insert(run, check)));
  }

  /** Replaces all of a dataset's checks with what `change` makes of them. It must return a new object for each edit. */
  revise(datasetId: string | null, change: (checks: StoredCheck[]) => StoredCheck[]): Promise<void> {
    return this.catalog.write((run) => {
      const before = this.of(datasetId);
      const after = change([...before]);
      if (after.length === before.length && after.every(({ id }, place) => id === before[place]!.id))
        return after.forEach((check, place) => check !== before[place] && replace(run, check));
      run('DELETE FROM checks WHERE datasetId IS ?', datasetId);
      for (const check of after) insert(run, check);
    });
  }

  /** Part of the write that publishes a new form of a rule. */
  followRule(run: Run, rule: string, change: (spec: CheckSpec) => CheckSpec): void {
    for (const check of this.using(rule)) replace(run, { ...check, spec: change(check.spec) });
  }

  delete(id: string): Promise<void> {
    return this.catalog.write((run) => run('DELETE FROM checks WHERE id = ?', id));
  }

  private select(condition: string, value: string | null): StoredCheck[] {
    return this.catalog.documents<StoredCheck>(`SELECT record FROM checks WHERE ${condition} ORDER BY sequence`, value);
  }
}
