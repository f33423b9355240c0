import { existing } from '@shared/errors';
import type { Schedule } from '@shared/schedules/schedule';
import type { Catalog, Run } from './catalog';

export interface StoredSchedule extends Omit<
  Schedule,
  'description' | 'datastoreName' | 'nextRuns' | 'lastRun' | 'startFailure'
> {
  /** When the timing was set. */
  since: string;
  /** It is due at its first time after this one: the start of its last run, or when it was set or switched on. */
  after: string;
}

/** The catalog's schedules. */
export class Schedules {
  /** Why each schedule's run could not start. It is tried again until it does, so these need not be saved. */
  readonly startFailures = new Map<number, NonNullable<Schedule['startFailure']>>();

  constructor(private readonly catalog: Catalog) {}

  list(): StoredSchedule[] {
    return this.select('ORDER BY id');
  }

  get(id: number): StoredSchedule {
    return existing(this.select('WHERE id = ?', id)[0], 'schedule');
  }

  add(schedule: Omit<StoredSchedule, 'id'>): Promise<StoredSchedule> {
    return this.catalog.write((run) => this.save(run, null, schedule));
  }

  update(id: number, change: (schedule: StoredSchedule) => StoredSchedule): Promise<StoredSchedule> {
    return this.catalog.write((run) => this.save(run, id, change(this.get(id))));
  }

  delete(id: number): Promise<void> {
    return this.catalog.write((run) => run('DELETE FROM schedules WHERE id = ?', this.get(id).id));
  }

  private save(run: Run, id: number | null, schedule: Omit<StoredSchedule, 'id'>): StoredSchedule {
    run('REPLACE INTO schedules VALUES (?, ?, ?)', id, schedule.settings.datastoreId, JSON.stringify(schedule));
    return this.select('WHERE id = last_insert_rowid()')[0]!;
  }

  private select(clause: string, ...values: number[]): StoredSchedule[] {
    return this.catalog.documents(`SELECT json_set(record, '$.id', id) FROM schedules ${clause}`, ...values);
  }
}
