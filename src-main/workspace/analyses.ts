import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import type { Analysis, AnalysisSummary } from '@shared/checks/analysis';
import { AssayError, existing } from '@shared/errors';
import type { Verdict } from '@shared/checks/verdict';
import type { Database } from '../engine/sql/database';
import type { Session } from '../engine/sql/session';
import type { Sql } from '../engine/sql/sql';
import { attachTable, saveTable } from '../engine/sql/table-file';
import type { Catalog } from './catalog';
import { syncFile } from './files';
import { RefCountedCache } from './ref-counted-cache';
import type { Attachments } from './attachments';
import type { Results } from './results';

const mostOpen = 6;

/** Digests of what an analysis depended on, besides the rows of its version. */
export type Basis = Record<'checks' | 'rules' | 'readings' | 'lookups' | 'source', string>;
/** `isOneOff` is set where the checks were given for that run alone. */
export type StoredBasis = Basis & { isOneOff: boolean };

const summaries = `SELECT json_remove(summary, '$.basis') FROM analyses`;

interface Row {
  summary: string;
  resultId: string;
  hasRows: number;
}

/** Analyses: a summary in the catalog, the whole in a result file, and what was found in each row in a columnar one. */
export class Analyses {
  private readonly open: RefCountedCache<Sql>;

  /** Without `folder`, rows stay in memory. */
  constructor(
    private readonly catalog: Catalog,
    private readonly database: Database,
    private readonly results: Results,
    private readonly attachments: Attachments,
    private readonly folder?: string,
  ) {
    this.open = new RefCountedCache(folder ? mostOpen : Infinity);
  }

  /** With `own`, here and below, runs of checks that were given for that run alone are passed over. */
  list(datasetId: string, limit = -1, own = false): AnalysisSummary[] {
    return this.newest('datasetId', datasetId, limit, own);
  }

  latestOf(versionId: string, own = false): AnalysisSummary | null {
    return this.newest('versionId', versionId, 1, own)[0] ?? null;
  }

  async get(id: string): Promise<Analysis> {
    const { resultId, summary } = this.row(id);
    const { verdict } = JSON.parse(summary) as AnalysisSummary;
    return { ...(await this.results.get<Analysis>(resultId)), verdict };
  }

  basisOf(id: string): StoredBasis {
    return (JSON.parse(this.row(id).summary) as { basis: StoredBasis }).basis;
  }

  /** Adds what `derive` gives to each summary that has no verdict, in one save. */
  async complete(
    derive: (summary: AnalysisSummary) => Promise<{ verdict: Verdict; basis: StoredBasis }>,
  ): Promise<void> {
    const completed: AnalysisSummary[] = [];
    for (const summary of this.catalog.documents<AnalysisSummary>(`${summaries} WHERE summary -> 'verdict' IS NULL`))
      completed.push({ ...summary, ...(await derive(summary)) });
    if (completed.length === 0) return;
    await this.catalog.write((run) => {
      for (const summary of completed)
        run('UPDATE analyses SET summary = ? WHERE id = ?', JSON.stringify(summary), summary.id);
    });
  }

  fileIds(): string[] {
    return this.catalog.column('SELECT id FROM analyses UNION ALL SELECT resultId FROM analyses');
  }

  /** `rows` is the table of row results, if there is one. A failure leaves nothing. */
  async add(session: Session, analysis: Analysis, basis: StoredBasis, rows: Sql | null): Promise<void> {
    const { checks, rules, countFailingRows, ...summary } = analysis;
    const { id, datasetId, versionId } = summary;
    let resultId: string | undefined;
    try {
      if (rows && this.folder) {
        await saveTable(session, rows, this.pathOf(id));
        await syncFile(this.pathOf(id));
      } else if (rows) {
        const { close } = await session.retain((scope) => scope.adopt(rows));
        await this.open.adopt(id, { value: rows, close });
      }
      const stored = (resultId = await this.results.put(analysis));
      session.signal?.throwIfAborted();
      await this.catalog.write((run) =>
        run(
          'INSERT INTO analyses (id, datasetId, versionId, resultId, hasRows, summary) VALUES (?, ?, ?, ?, ?, ?)',
          ...[id, datasetId, versionId, stored, Number(rows !== null), JSON.stringify({ ...summary, basis })],
        ),
      );
    } catch (error) {
      await this.removeFiles(id, resultId);
      throw error;
    }
  }

  /** Gives `work` the table of row results; null if every check found the same in all rows. */
  async useRows<T>(id: string, work: (rows: Sql | null) => Promise<T>): Promise<T> {
    if (!this.row(id).hasRows) return work(null);
    const attach = () =>
      attachTable(this.database.interactive(), this.pathOf(id)).then(
        ({ name, close }) => ({ value: name, close }),
        (cause: unknown) => {
          const message = 'The stored rows of this analysis are missing or damaged. Run the checks again.';
          throw new AssayError('workspace_damaged', message, { cause });
        },
      );
    return this.open.use(id, attach, work);
  }

  async delete(id: string): Promise<void> {
    const { resultId } = this.row(id);
    await this.catalog.write((run) => run('DELETE FROM analyses WHERE id = ?', id));
    await this.removeFiles(id, resultId);
  }

  /** For a version whose cells have changed. Its analyses stay in the history, out of date, and `useRows` asks for a new run. */
  async dropRowsOf(versionId: string): Promise<void> {
    await this.catalog.write((run) =>
      run(
        `UPDATE analyses SET hasRows = 1, summary = json_set(summary, '$.basis.readings', '') WHERE versionId = ?`,
        versionId,
      ),
    );
    for (const id of this.catalog.column('SELECT id FROM analyses WHERE versionId = ?', versionId)) {
      await this.open.evict(id);
      if (this.folder) await rm(this.pathOf(id), { force: true });
    }
  }

  /** Deleting a dataset deletes its analyses' records. This gives what then removes their files. */
  removalOf(datasetId: string): () => Promise<void> {
    const rows = this.catalog.all<Row & { id: string }>(
      'SELECT id, resultId FROM analyses WHERE datasetId = ?',
      datasetId,
    );
    return async () => {
      for (const { id, resultId } of rows) await this.removeFiles(id, resultId);
    };
  }

  close(): Promise<void> {
    return this.open.settle();
  }

  private newest(column: 'datasetId' | 'versionId', id: string, limit: number, own: boolean): AnalysisSummary[] {
    const condition = `${column} = ? ${own ? `AND NOT summary ->> '$.basis.isOneOff'` : ''}`;
    return this.catalog.documents(`${summaries} WHERE ${condition} ORDER BY sequence DESC LIMIT ?`, id, limit);
  }

  private row(id: string): Row {
    return existing(this.catalog.all<Row>('SELECT * FROM analyses WHERE id = ?', id)[0], 'analysis');
  }

  private pathOf(id: string): string {
    return join(this.folder ?? '', `${id}.duckdb`);
  }

  private async removeFiles(id: string, resultId?: string): Promise<void> {
    await this.open.evict(id);
    await this.attachments.deleteOf(id);
    if (this.folder) await rm(this.pathOf(id), { force: true });
    if (resultId) await this.results.delete(resultId);
  }
}
