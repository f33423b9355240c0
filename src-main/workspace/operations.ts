import pLimit from 'p-limit';
import type { SqlValue } from 'sql.js';
import type { Job, JobStatus } from '@shared/activity/job';
import { existing } from '@shared/errors';
import { expecting } from '@shared/log';
import {
  counters,
  tableResult,
  verdictOfRun,
  type Operation,
  type OperationCounts,
  type OperationDetail,
  type OperationFilter,
  type OperationStatus,
  type TableResult,
} from '@shared/operations/operation';
import type { Output, ParsedInput } from '@shared/procedures';
import { sum } from '@shared/sum';
import type { Catalog, Run } from './catalog';
import { saveJob } from './job-history';
import type { Results } from './results';

/** An operation is its job, and what it was asked to do. */
type Heading = Pick<Operation, 'id' | 'settings' | 'datastoreName' | 'schedule' | 'durationMs'> & { job: Job };
export type OperationRecord = Heading & Details;
type Details = Pick<OperationDetail, 'results' | 'log'>;
type Row = Heading & { counts: number[] };

const statuses: Record<JobStatus, OperationStatus> = {
  queued: 'running',
  running: 'running',
  succeeded: 'success',
  failed: 'failure',
  cancelled: 'aborted',
  interrupted: 'aborted',
};
const countNames = Object.keys(counters) as (keyof OperationCounts)[];
const countsOf = (results: TableResult[]) =>
  countNames.map((name) => sum(results, (result) => Number(counters[name](result))));

export function summaryOf(record: Row | OperationRecord): Operation {
  const { id, settings, datastoreName, schedule, durationMs, job } = record;
  const { progress, stage, requestedBy: triggeredBy, createdAt, endedAt } = job;
  const counts = 'results' in record ? countsOf(record.results) : record.counts;
  const message = job.error?.message ?? (job.status === 'cancelled' ? 'It was aborted.' : null);
  const operation = {
    ...{ id, settings, datastoreName, schedule, durationMs, progress, stage, triggeredBy, createdAt, endedAt },
    ...(job.result.outcome ?? { status: statuses[job.status], message }),
    counts: Object.fromEntries(countNames.map((name, index) => [name, counts[index] ?? 0])) as OperationCounts,
  };
  // Release 0.1.0 did not count verdicts.
  const hasVerdicts = counts.length === 0 || counts.length > countNames.indexOf('tablesPassed');
  return { ...operation, verdict: hasVerdicts ? verdictOfRun(operation) : null };
}

const count = (name: keyof OperationCounts) => `coalesce(counts ->> ${countNames.indexOf(name)}, 0)`;
const joined = `operations o CROSS JOIN jobs ON operationId = o.id JOIN plans p ON p.id = planId
  LEFT JOIN datastores d ON d.id = datastoreId`;
const datastoreName = `coalesce(d.name, 'Imported files')`;
// Filters read only the fields of a job that the index jobsByOperation holds, since parsing every job is slow.
const status = `coalesce(job ->> '$.result.outcome.status', '${JSON.stringify(statuses)}' ->> status)`;
const dayOf = (utcOffset: number) => `date(job ->> 'createdAt', '${utcOffset} minutes')`;

function whereOf(filter: OperationFilter, live: Map<number, OperationRecord>): [string, ...SqlValue[]] {
  const { datastoreId, search, types, statuses, hasFailedChecks, table, scheduleId, day, utcOffset } = filter;
  // One that is queued and not yet live is still being saved, which may fail.
  const conditions = [`(status <> 'queued' OR o.id IN (${[...live.keys()].join()}))`];
  const values: SqlValue[] = [];
  const add = (condition: string, value: SqlValue) =>
    conditions.push(condition.replaceAll('?', `?${values.push(value)}`));
  const planWith = (test: string) => `planId IN (SELECT plans.id FROM plans, json_each(plans.tables) WHERE ${test})`;
  const holds = (text: string) => `instr(lower(${text}), lower(?))`;
  if (datastoreId !== undefined) add('datastoreId IS ?', datastoreId);
  if (scheduleId) add('scheduleId = ?', scheduleId);
  const listed = '(SELECT value FROM json_each(?))';
  if (types?.length) add(`settings ->> 'type' IN ${listed}`, JSON.stringify(types));
  if (statuses?.length) add(`${status} IN ${listed}`, JSON.stringify(statuses));
  if (hasFailedChecks !== undefined) add(`(${count('checksFailed')} > 0) = ?`, Number(hasFailedChecks));
  if (table) add(planWith('value = ?'), table);
  if (day) add(`${dayOf(utcOffset)} = ?`, day);
  if (search && /^#\d+$/.test(search)) add('o.id = ?', Number(search.slice(1)));
  else if (search) {
    const names = [datastoreName, 'scheduleName', `job ->> 'requestedBy'`].map(holds);
    add(`(CAST(o.id AS TEXT) = ? OR ${names.join(' OR ')} OR ${planWith(holds('value'))})`, search);
  }
  return [`WHERE ${conditions.join(' AND ')}`, ...values];
}

/**
 * The history of operations. The catalog is written whole, so a run keeps little there: runs that are alike
 * share a plan, and results and logs are files of their own.
 */
export class Operations {
  /** Those in the queue, which their work changes as it goes, and any whose end could not be saved. */
  readonly live = new Map<number, OperationRecord>();
  /** Those whose results are being deleted, which takes a turn on each dataset. */
  readonly deleting = new Set<number>();
  /** A save writes a file and then the catalog, and a later one must not overtake it. */
  private readonly inOrder = pLimit(1);

  constructor(
    private readonly catalog: Catalog,
    private readonly results: Results,
  ) {}

  get(id: number): Operation {
    return summaryOf(this.row(id));
  }

  jobOf(id: number): Job {
    return this.row(id).job;
  }

  async detailOf(id: number): Promise<OperationDetail> {
    const { results, log } = await this.recordOf(id);
    return { ...this.get(id), ...structuredClone({ results, log }) };
  }

  async recordOf(id: number): Promise<OperationRecord> {
    const row = this.row(id);
    if ('results' in row) return row;
    return this.inOrder(async () => {
      const [file] = this.fileIds('id', id);
      const { results = [], log = [] } = file ? await this.results.get<Details>(file) : {};
      return { ...row, results: results.map((result) => tableResult.parse(result)), log: [...log] };
    });
  }

  /** Removes what was recorded of a deleted dataset's checks, since their lists and limits are values from its data. */
  async forgetChecksOf(datasetId: string): Promise<void> {
    const listing = `settings ->> 'type' = 'profile' AND ${count('checksChanged')} + ${count('changesSuggested')} + ${count('checksFailed')} > 0`;
    for (const id of new Set([...this.live.keys(), ...this.select(`WHERE ${listing}`).map((row) => row.id)])) {
      const record = await this.recordOf(id).catch(expecting('workspace_damaged', 'not_found'));
      const own = record?.results.filter((result) => result.datasetId === datasetId && result.checkChanges.length > 0);
      for (const result of own ?? []) result.checkChanges = [];
      if (record && own?.length) await this.save(record);
    }
  }

  list({ filter, sort, descending, offset, limit }: ParsedInput<'operations.list'>): Output<'operations.list'> {
    const [where, ...values] = whereOf(filter, this.live);
    const direction = descending ? 'DESC' : 'ASC';
    const order = `${sort === 'duration' ? `durationMs ${direction}, ` : ''}o.id ${direction}`;
    const rows = this.select(`${where} ORDER BY ${order} LIMIT ${limit} OFFSET ${offset}`, ...values);
    const [total] = this.catalog.column<number>(`SELECT count(*) FROM ${joined} ${where}`, ...values);
    return { items: rows.map(summaryOf), total: total! };
  }

  days(filter: OperationFilter): { day: string; count: number }[] {
    const [where, ...values] = whereOf({ ...filter, day: undefined }, this.live);
    return this.catalog.all(
      `SELECT ${dayOf(filter.utcOffset)} AS day, count(*) AS count FROM ${joined} ${where} GROUP BY day ORDER BY day`,
      ...values,
    );
  }

  last(filter: Partial<OperationFilter>): Operation | undefined {
    const [where, ...values] = whereOf({ utcOffset: 0, ...filter }, this.live);
    const [row] = this.select(`${where} ORDER BY o.id DESC LIMIT 1`, ...values);
    return row && summaryOf(row);
  }

  /** The files of results and logs: all, or those of the operations with a value in some column. */
  fileIds(column?: 'id' | 'datastoreId', value?: number): string[] {
    const where = `detailId IS NOT NULL ${column ? `AND ${column} = ${value}` : ''}`;
    return this.catalog.column(`SELECT detailId FROM operations WHERE ${where}`);
  }

  /** Answers with its id. A schedule's run is noted in the same write, so that no failure can lose or repeat one. */
  add(job: Job, settings: Operation['settings'], schedule: Operation['schedule']): Promise<number> {
    return this.catalog.write((run) => {
      run(
        'INSERT INTO operations (planId, datastoreId, scheduleId, scheduleName) VALUES (?, ?, ?, ?)',
        ...[this.planOf(run, settings, []), settings.datastoreId, schedule?.id ?? null, schedule?.name ?? null],
      );
      const id = this.catalog.column<number>('SELECT last_insert_rowid()')[0]!;
      saveJob(run, job, id);
      if (schedule)
        run(`UPDATE schedules SET record = json_set(record, '$.after', ?) WHERE id = ?`, job.createdAt, schedule.id);
      return id;
    });
  }

  /** Saves what it has found so far, and its `job` in the same write. */
  save(record: OperationRecord, job?: Job): Promise<void> {
    return this.inOrder(async () => {
      const { id, settings, durationMs, results, log } = structuredClone(record);
      const replaced = this.fileIds('id', id);
      await this.results.putFor({ results, log } satisfies Details, (detailId) =>
        this.catalog.write((run) => {
          run(
            'UPDATE operations SET planId = ?, durationMs = ?, counts = ?, detailId = ? WHERE id = ?',
            ...[this.planOf(run, settings, results), durationMs, JSON.stringify(countsOf(results)), detailId, id],
          );
          if (job) saveJob(run, job, id);
        }),
      );
      for (const file of replaced) await this.results.delete(file);
    });
  }

  /** Deletes one operation or a datastore's, with their plans and notifications. */
  async delete(column: 'id' | 'datastoreId', value: number): Promise<void> {
    const files = this.fileIds(column, value);
    await this.catalog.write((run) => {
      const chosen = `FROM operations WHERE ${column} = ?`;
      run(`DELETE FROM notifications WHERE notification ->> 'operationId' IN (SELECT id ${chosen})`, value);
      run(`DELETE ${chosen}`, value);
      run('DELETE FROM plans WHERE id NOT IN (SELECT planId FROM operations)');
    });
    for (const file of files) await this.results.delete(file);
  }

  private planOf(run: Run, settings: Operation['settings'], results: TableResult[]): number {
    const tables = results.length > 0 ? results.map(({ table }) => table) : settings.tables;
    const values = [JSON.stringify(settings), JSON.stringify(tables)];
    const find = () =>
      this.catalog.column<number>('SELECT id FROM plans WHERE settings = ? AND tables = ?', ...values)[0];
    if (!find()) run('INSERT INTO plans (settings, tables) VALUES (?, ?)', ...values);
    return find()!;
  }

  private row(id: number): Row | OperationRecord {
    return existing(this.select('WHERE o.id = ?', id)[0], 'operation');
  }

  private select(clause: string, ...values: SqlValue[]): (Row | OperationRecord)[] {
    const row = `json_object('id', o.id, 'job', json(job), 'settings', json(settings), 'datastoreName', ${datastoreName},
      'schedule', iif(scheduleId IS NULL, NULL, json_object('id', scheduleId, 'name', scheduleName)),
      'durationMs', durationMs, 'counts', json(counts))`;
    const stored = this.catalog.documents<Row>(`SELECT ${row} FROM ${joined} ${clause}`, ...values);
    return stored.map((each) => this.live.get(each.id) ?? each);
  }
}
