import type { Datastore } from '@shared/datastores/datastore';
import { AssayError, existing } from '@shared/errors';
import type { Catalog } from './catalog';

export interface StoredDatastore extends Omit<Datastore, 'hasPassword'> {
  /** Encrypted with a key that only the system's keychain has. */
  sealedPassword: string | null;
}

/** The catalog's datastores. */
export class Datastores {
  constructor(private readonly catalog: Catalog) {}

  list(): StoredDatastore[] {
    return this.select('ORDER BY name');
  }

  get(id: number): StoredDatastore {
    return existing(this.select('WHERE id = ?', id)[0], 'datastore');
  }

  nameOf(id: number | null): string {
    return id === null ? 'Imported files' : this.get(id).name;
  }

  /** One without an id is added. Datasets and schedules follow the tables that are `renamed`, from old name to new. */
  save(
    { id, ...record }: Omit<StoredDatastore, 'id'> & { id?: number },
    renamed = new Map<string, string>(),
  ): Promise<StoredDatastore> {
    return this.catalog.write((run) => {
      const named = () => this.select('WHERE name = ?', record.name)[0];
      if (named() && named()!.id !== id)
        throw new AssayError('conflict', `There is already a datastore named ${record.name}.`);
      const values = [record.name, JSON.stringify(record)];
      if (id) run('UPDATE datastores SET name = ?, record = ? WHERE id = ?', ...values, this.get(id).id);
      else run('INSERT INTO datastores (name, record) VALUES (?, ?)', ...values);
      const saved = named()!;
      for (const [from, to] of renamed) {
        run('UPDATE datasets SET tableName = ?3 WHERE datastoreId = ?1 AND tableName = ?2', saved.id, from, to);
        run(
          `UPDATE schedules SET record = json_set(record, '$.settings.tables',
            json((SELECT json_group_array(iif(value = ?2, ?3, value)) FROM json_each(record, '$.settings.tables'))))
          WHERE datastoreId = ?1`,
          ...[saved.id, from, to],
        );
      }
      return saved;
    });
  }

  delete(id: number): Promise<void> {
    return this.catalog.write((run) => {
      run('UPDATE datasets SET datastoreId = NULL, tableName = NULL WHERE datastoreId = ?', id);
      run('DELETE FROM datastores WHERE id = ?', id);
    });
  }

  private select(clause: string, ...values: (string | number)[]): StoredDatastore[] {
    return this.catalog.documents(`SELECT json_set(record, '$.id', id) FROM datastores ${clause}`, ...values);
  }
}
