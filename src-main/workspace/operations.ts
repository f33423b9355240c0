import type { SqlValue } from 'sql.js';
import { AssayError } from '@shared/errors';
import {
  verdictOfRun,
  type Operation,
  type OperationCounts,
  type OperationDetail,
  type OperationFilter,
  type TableResult,
} from '@shared/operations/operation';
import type { ParsedInput } from '@shared/procedures';
import type { Catalog, Run } from './catalog';
import type { Results } from './results';

/** Earlier releases stored fewer fields. */
type StoredResult = Omit<TableResult, 'checkChanges' | 'verdict'> & Partial<TableResult>;
type Details = { results: StoredResult[]; log: OperationDetail['log'] };
type Row = Pick<
  Operation,
  'id' | 'status' | 'message' | 'progress' | 'triggeredBy' | 'createdAt' | 'endedAt' | 'durationMs'
> &
  Record<'settings' | 'counts' | 'datastoreName', string> & { scheduleId: number | null; scheduleName: string };

export const interruption = 'Assay was closed before this finished.';

/** Counts are stored as a list, in this order. */
const countNames: (keyof OperationCounts)[] = [
  'tables',
  'tablesDone',
  'tablesFailed',
  'partitions',
  'records',
  'fields',
  'checksSynchronised',
  'checksFailed',
  'checksChanged',
  'changesSuggested',
  'tablesPassed',
  'tablesFailingChecks',
];
const count = (name: keyof OperationCounts) => `coalesce(counts ->> ${countNames.indexOf(name)}, 0)`;
const joined = 'operations o JOIN plans p ON p.id = planId LEFT JOIN datastores d ON d.id = datastoreId';
const datastoreName = `coalesce(d.name, 'Imported files')`;
const dayOf = (utcOffset: number) => `date(createdAt, '${utcOffset} minutes')`;

function whereOf({
  datastoreId,
  search,
  types,
  statuses,
  hasFailedChecks,
  table,
  scheduleId,
  day,
  utcOffset,
}: OperationFilter): [string, ...SqlValue[]] {
  const [conditions, values]: [string[], SqlValue[]] = [['true'], []];
  const add = (condition: string, value: SqlValue) =>
    conditions.push(condition.replaceAll('?', `?${values.push(value)}`));
  const planWith = (test: string) => `planId IN (SELECT plans.id FROM plans, json_each(plans.tables) WHERE ${test})`;
  const holds = (text: string) => `instr(lower(${text}), lower(?))`;
  if (datastoreId !== undefined) add('datastoreId IS ?', datastoreId);
  if (scheduleId) add('scheduleId = ?', scheduleId);
  if (types?.length)
    add(
      `planId IN (SELECT id FROM plans WHERE settings ->> 'type' IN (SELECT value FROM json_each(?)))`,
      JSON.stringify(types),
    );
  if (statuses?.length) add('status IN (SELECT value FROM json_each(?))', JSON.stringify(statuses));
  if (hasFailedChecks !== undefined) add(`(${count('checksFailed')} > 0) = ?`, Number(hasFailedChecks));
  if (table) add(planWith('value = ?'), table);
  if (day) add(`${dayOf(utcOffset)} = ?`, day);
  if (search && /^#\d+$/.test(search)) add('o.id = ?', Number(search.slice(1)));
  else if (search) {
    const names = [datastoreName, 'scheduleName', 'triggeredBy'].map(holds);
    add(`(CAST(o.id AS TEXT) = ? OR ${names.join(' OR ')} OR ${planWith(holds('value'))})`, search);
  }
  return [`WHERE ${conditions.join(' AND ')}`, ...values];
}

/** Removes the plans and notifications of operations that were deleted. */
export function tidyAfterOperations(run: Run): void {
  run('DELETE FROM plans WHERE id NOT IN (SELECT planId FROM operations)');
  const id = `notification ->> 'operationId'`;
  run(`DELETE FROM notifications WHERE ${id} IS NOT NULL AND ${id} NOT IN (SELECT id FROM operations)`);
}

/**
 * The history of operations. The whole catalog is written at each save, so a run keeps little there: runs that are alike
 * share a plan, and results and logs are files of their own.
 */
export class Operations {
  constructor(
    private readonly catalog: Catalog,
    private readonly results: Results,
  ) {}

  /** Marks those that a crash left running, so that they can be resumed. */
  async recover(): Promise<void> {
    if (this.catalog.all(`SELECT 1 FROM operations WHERE status = 'running' LIMIT 1`).length === 0) return;
    await this.catalog.write((run) =>
      run(`UPDATE operations SET status = 'aborted', message = ? WHERE status = 'running'`, interruption),
    );
  }

  get(id: number): Operation {
    const [operation] = this.select('WHERE o.id = ?', id);
    if (!operation) throw new AssayError('not_found', 'That operation does not exist. It may have been deleted.');
    return operation;
  }

  async detailOf(id: number): Promise<OperationDetail> {
    const operation = this.get(id);
    const [detailId] = this.fileIds('id = ?', id);
    if (!detailId) return { ...operation, results: [], log: [] };
    const { results, log } = structuredClone(await this.results.get<Details>(detailId));
    return { ...operation, results: results.map((result) => ({ checkChanges: [], verdict: null, ...result })), log };
  }

  /** For tidying up, which a damaged file must not stop: what cannot be read counts as having no results. */
  readableDetailOf(id: number): Promise<OperationDetail> {
    return this.detailOf(id).catch((error: unknown) => {
      if (!(error instanceof AssayError) || error.code !== 'workspace_damaged') throw error;
      return { ...this.get(id), results: [], log: [] };
    });
  }

  /** Removes what was recorded of a deleted dataset's checks, since their lists and limits are values from its data. */
  async forgetChecksOf(datasetId: string): Promise<void> {
    const listing = `settings ->> 'type' = 'profile' AND ${count('checksChanged')} + ${count('changesSuggested')} + ${count('checksFailed')} > 0`;
    for (const { id } of this.select(`WHERE status <> 'running' AND ${listing}`)) {
      const detail = await this.readableDetailOf(id);
      const own = detail.results.filter((result) => result.datasetId === datasetId && result.checkChanges.length > 0);
      for (const result of own) result.checkChanges = [];
      if (own.length > 0) await this.save(detail);
    }
  }

  list({ filter, sort, descending, offset, limit }: ParsedInput<'operations.list'>): {
    items: Operation[];
    total: number;
  } {
    const [where, ...values] = whereOf(filter);
    const order = [...(sort === 'duration' ? ['durationMs'] : []), 'o.id'].map(
      (key) => `${key} ${descending ? 'DESC' : 'ASC'}`,
    );
    return {
      items: this.select(`${where} ORDER BY ${order.join()} LIMIT ${limit} OFFSET ${offset}`, ...values),
      total: this.catalog.all<{ total: number }>(`SELECT count(*) AS total FROM ${joined} ${where}`, ...values)[0]!
        .total,
    };
  }

  days(filter: OperationFilter): { day: string; count: number }[] {
    const [where, ...values] = whereOf({ ...filter, day: undefined });
    return this.catalog.all(
      `SELECT ${dayOf(filter.utcOffset)} AS day, count(*) AS count FROM ${joined} ${where} GROUP BY day ORDER BY day`,
      ...values,
    );
  }

  lastOf(scheduleId: number): Operation | undefined {
    return this.select('WHERE scheduleId = ? ORDER BY o.id DESC LIMIT 1', scheduleId)[0];
  }

  /** The latest that read a table. */
  lastOn(datastoreId: number | null, table: string): Operation | undefined {
    const [where, ...values] = whereOf({ datastoreId, table, utcOffset: 0 });
    return this.select(`${where} ORDER BY o.id DESC LIMIT 1`, ...values)[0];
  }

  fileIds(condition = 'true', ...values: SqlValue[]): string[] {
    return this.catalog
      .all<{ detailId: string }>(
        `SELECT detailId FROM operations WHERE detailId IS NOT NULL AND ${condition}`,
        ...values,
      )
      .map(({ detailId }) => detailId);
  }

  add({
    settings,
    schedule,
    triggeredBy,
    createdAt,
  }: Pick<Operation, 'settings' | 'schedule' | 'triggeredBy' | 'createdAt'>): Promise<Operation> {
    return this.catalog.write((run) => {
      run(
        'INSERT INTO operations (planId, datastoreId, scheduleId, scheduleName, triggeredBy, createdAt) VALUES (?, ?, ?, ?, ?, ?)',
        this.planOf(run, settings, settings.tables),
        ...[settings.datastoreId, schedule?.id ?? null, schedule?.name ?? null, triggeredBy, createdAt],
      );
      return this.select('WHERE o.id = last_insert_rowid()')[0]!;
    });
  }

  async save(detail: OperationDetail): Promise<void> {
    const { id, settings, status, message, progress, endedAt, durationMs, counts, results, log } =
      structuredClone(detail);
    const replaced = this.fileIds('id = ?', id);
    await this.results.putFor({ results, log } satisfies Details, (detailId) =>
      this.catalog.write((run) =>
        run(
          `UPDATE operations SET planId = ?, status = ?, message = ?, progress = ?, endedAt = ?, durationMs = ?, counts = ?,
        detailId = ? WHERE id = ?`,
          this.planOf(run, settings, results.length > 0 ? results.map(({ table }) => table) : settings.tables),
          ...[
            status,
            message,
            progress,
            endedAt,
            durationMs,
            JSON.stringify(countNames.map((name) => counts[name])),
            detailId,
            id,
          ],
        ),
      ),
    );
    for (const file of replaced) await this.results.delete(file);
  }

  async delete(id: number): Promise<void> {
    const files = this.fileIds('id = ?', id);
    await this.catalog.write((run) => {
      run('DELETE FROM operations WHERE id = ?', this.get(id).id);
      tidyAfterOperations(run);
    });
    for (const file of files) await this.results.delete(file);
  }

  private planOf(run: Run, settings: Operation['settings'], tables: string[]): number {
    const values = [JSON.stringify(settings), JSON.stringify(tables)];
    const find = () =>
      this.catalog.all<{ id: number }>('SELECT id FROM plans WHERE settings = ? AND tables = ?', ...values)[0];
    if (!find()) run('INSERT INTO plans (settings, tables) VALUES (?, ?)', ...values);
    return find()!.id;
  }

  private select(clause: string, ...values: SqlValue[]): Operation[] {
    const query = `SELECT o.id, settings, ${datastoreName} AS datastoreName, status, message, progress, triggeredBy, scheduleId,
      scheduleName, createdAt, endedAt, durationMs, counts FROM ${joined} ${clause}`;
    return this.catalog.all<Row>(query, ...values).map(({ settings, counts, scheduleId, scheduleName, ...row }) => {
      const numbers = JSON.parse(counts) as number[];
      const operation = {
        ...row,
        stage: '',
        settings: JSON.parse(settings) as Operation['settings'],
        schedule: scheduleId === null ? null : { id: scheduleId, name: scheduleName },
        counts: Object.fromEntries(countNames.map((name, index) => [name, numbers[index] ?? 0])) as Record<
          keyof OperationCounts,
          number
        >,
      };
      const countsVerdicts = numbers.length === 0 || numbers.length > countNames.indexOf('tablesPassed');
      return { ...operation, verdict: countsVerdicts ? verdictOfRun(operation) : null };
    });
  }
}
