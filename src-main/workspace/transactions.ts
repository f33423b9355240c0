import { logged } from '@shared/log';
import type { TransactionCounts } from '@shared/records/procedures';
import type { Category } from '@shared/rules/rule';
import type { Catalog } from './catalog';

type Key = Pick<TransactionCounts, 'day' | 'rule' | 'requestedBy'>;
type Tally = Key & Record<Category | 'requests', number>;

/** Thousands of requests a second cannot each wait for the disk, so a crash loses this much of the counts. */
const saveAfterMs = 5000;

/** The catalog's counts of transactional records. */
export class Transactions {
  private readonly unsaved = new Map<string, Tally>();
  private timer: NodeJS.Timeout | undefined;

  constructor(private readonly catalog: Catalog) {}

  /** Says whether they are the first since the counts were last read or saved. */
  add(key: Key, records: { category: Category }[]): boolean {
    const areFirst = this.unsaved.size === 0;
    const name = JSON.stringify(key);
    const tally = this.unsaved.get(name) ?? { ...key, requests: 0, VALID: 0, CLEANSED: 0, INVALID: 0, MISSING: 0 };
    this.unsaved.set(name, tally);
    tally.requests++;
    for (const { category } of records) tally[category]++;
    this.timer ??= setTimeout(
      () => void this.save().catch(logged('Saving the counts of transactions')),
      saveAfterMs,
    ).unref();
    return areFirst;
  }

  async list(limit: number, offset: number): Promise<TransactionCounts[]> {
    await this.save();
    return this.catalog.all<TransactionCounts>(
      'SELECT * FROM watchdog_dqstats_trans_dtl ORDER BY day DESC, rule, requestedBy LIMIT ? OFFSET ?',
      limit,
      offset,
    );
  }

  async save(): Promise<void> {
    clearTimeout(this.timer);
    this.timer = undefined;
    const tallies = [...this.unsaved.values()];
    this.unsaved.clear();
    if (tallies.length === 0) return;
    await this.catalog.write((run) => {
      for (const { day, rule, requestedBy, requests, VALID, CLEANSED, INVALID, MISSING } of tallies) {
        run(
          `INSERT INTO transactions VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8) ON CONFLICT DO UPDATE SET
            countRequests = countRequests + ?4, countValid = countValid + ?5, countCleansed = countCleansed + ?6,
            countInvalid = countInvalid + ?7, countMissing = countMissing + ?8`,
          ...[day, rule, requestedBy, requests, VALID, CLEANSED, INVALID, MISSING],
        );
      }
    });
  }
}
