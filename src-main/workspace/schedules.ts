import { AssayError } from '@shared/errors';
import type { Schedule } from '@shared/schedules/schedule';
import type { Catalog } from './catalog';

export interface StoredSchedule extends Omit<
  Schedule,
  'description' | 'datastoreName' | 'nextRuns' | 'lastRun' | 'startFailure'
> {
  startFailure?: Schedule['startFailure'];
  /** When the timing was set. */
  since: string;
  /** It stays in the past until that run starts, which is how a missed one is made up. */
  due: string | null;
}

/** The catalog's schedules. */
export class Schedules {
  /** Those that could not be saved, for the same reason as their runs could not start. */
  private readonly unsavedFailures = new Map<number, Schedule['startFailure']>();

  constructor(private readonly catalog: Catalog) {}

  list(): StoredSchedule[] {
    return this.select('ORDER BY id');
  }

  get(id: number): StoredSchedule {
    const [schedule] = this.select('WHERE id = ?', id);
    if (!schedule) throw new AssayError('not_found', 'That schedule does not exist. It may have been deleted.');
    return schedule;
  }

  add(schedule: Omit<StoredSchedule, 'id'>): Promise<StoredSchedule> {
    return this.catalog.write((run) => {
      run(
        'INSERT INTO schedules (datastoreId, record) VALUES (?, ?)',
        schedule.settings.datastoreId,
        JSON.stringify(schedule),
      );
      return this.select('WHERE id = last_insert_rowid()')[0]!;
    });
  }

  update(id: number, change: (schedule: StoredSchedule) => StoredSchedule): Promise<StoredSchedule> {
    return this.catalog.write((run) => {
      const schedule = change(this.get(id));
      run(
        'UPDATE schedules SET datastoreId = ?, record = ? WHERE id = ?',
        schedule.settings.datastoreId,
        JSON.stringify(schedule),
        id,
      );
      return schedule;
    });
  }

  /** It is listed from now on, even if this throws. */
  async setStartFailure(id: number, startFailure: Schedule['startFailure']): Promise<void> {
    this.unsavedFailures.set(id, startFailure);
    await this.update(id, (schedule) => schedule);
    this.unsavedFailures.delete(id);
  }

  delete(id: number): Promise<void> {
    return this.catalog.write((run) => run('DELETE FROM schedules WHERE id = ?', this.get(id).id));
  }

  private select(clause: string, ...values: number[]): StoredSchedule[] {
    return this.catalog
      .documents<StoredSchedule>(`SELECT json_set(record, '$.id', id) FROM schedules ${clause}`, ...values)
      .map((schedule) =>
        this.unsavedFailures.has(schedule.id)
          ? { ...schedule, startFailure: this.unsavedFailures.get(schedule.id) }
          : schedule,
      );
  }
}
