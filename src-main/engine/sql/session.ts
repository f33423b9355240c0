import { randomUUID } from 'node:crypto';
import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import type { DuckDBConnection } from '@duckdb/node-api';
import { logged } from '@shared/log';
import { pacedEach } from '../pace';
import { preparedOn } from './prepared';
import { doublesOf, tuplesOf } from './results';
import { identifier, sql, type Sql } from './sql';

type Work<T> = (connection: DuckDBConnection) => Promise<T>;
export type Connect = <T>(work: Work<T>, signal?: AbortSignal) => Promise<T>;
/** Takes the share of some work that is done, from 0 to 1. */
export type Progress = (share: number) => void;

/** A value whose tables last until `close`, for a cache to hold. */
export interface Retained<Value> {
  value: Value;
  close: () => Promise<void>;
}

let tablesMade = 0;
/** The scope that will drop each table. */
const owners = new WeakMap<Sql, AsyncDisposableStack>();

/** Runs queries that stop when its signal is aborted. The tables and files that it makes belong to its scope. */
export class Session {
  constructor(
    private readonly gate: Connect,
    private readonly scratchFolder: string,
    readonly signal?: AbortSignal,
    private readonly cleanup = new AsyncDisposableStack(),
  ) {}

  /** With `await using`, a session whose tables and files go when the block ends, however it ends. */
  scope(): Session & AsyncDisposable {
    const cleanup = new AsyncDisposableStack();
    const session = new Session(this.gate, this.scratchFolder, this.signal, cleanup);
    return Object.assign(session, { [Symbol.asyncDispose]: () => cleanup.disposeAsync() });
  }

  /** Runs `make` in a scope that lasts until the result is closed. If `make` fails, the scope ends at once. */
  async retain<Value>(make: (scope: Session) => Value | Promise<Value>): Promise<Retained<Value>> {
    await using stack = new AsyncDisposableStack();
    const value = await make(stack.use(this.scope()));
    const kept = stack.move();
    return { value, close: () => kept.disposeAsync() };
  }

  /** Takes a table over from the scope that has it, so that it lasts as long as this one. */
  adopt(table: Sql): void {
    this.defer(() => owners.get(table) === this.cleanup && this.drop(table));
    owners.set(table, this.cleanup);
  }

  /** Runs `release` when the scope ends. Its failure is logged, so that it cannot hide the outcome of the work. */
  defer(release: () => unknown): void {
    this.cleanup.defer(async () => void (await Promise.try(release).catch(logged('Ending a scope'))));
  }

  /** A path that DuckDB may read and write. The file goes with the scope. */
  file(extension = ''): string {
    const path = join(this.scratchFolder, randomUUID() + extension);
    this.defer(() => rm(path, { force: true }));
    return path;
  }

  async run(statement: Sql, progress?: Progress): Promise<void> {
    await this.connect((connection) => {
      const run = () => connection.run(statement.text);
      return progress ? watching(connection, progress, run) : run();
    });
  }

  async rows<Row>(query: Sql): Promise<Row[]> {
    const result = await this.connect((connection) => connection.run(query.text));
    const names = result.columnNames();
    const tuples = await tuplesOf(result);
    return tuples.map((tuple) => Object.fromEntries(names.map((name, index) => [name, tuple[index]])) as Row);
  }

  async one<Row>(query: Sql): Promise<Row> {
    const [row] = await this.rows<Row>(query);
    if (!row) throw new Error('A query that always gives a row gave none.');
    return row;
  }

  /** Rows as arrays. */
  async tuples<Row extends unknown[]>(query: Sql): Promise<Row[]> {
    return (await tuplesOf(await this.connect((connection) => connection.run(query.text)))) as Row[];
  }

  /** Like `tuples`, for a query that runs again and again with another text as `$1`. */
  async prepared<Row extends unknown[]>(query: Sql, text: string): Promise<Row[]> {
    const result = await this.connect(async (connection) => {
      const statement = await preparedOn(connection, query.text);
      statement.bindVarchar(1, text);
      return statement.run();
    });
    return (await tuplesOf(result)) as Row[];
  }

  /** The columns of a query that gives only DOUBLEs, none of them NULL. */
  async doubles(query: Sql): Promise<Float64Array[]> {
    return doublesOf(await this.connect((connection) => connection.run(query.text)));
  }

  /** Stores a query's rows, in its order, in a new table. */
  async store(query: Sql, progress?: Progress): Promise<{ name: Sql; rowCount: number }> {
    const { name, result } = await this.createTable(sql`AS ${query}`, progress);
    const [[count] = []] = await tuplesOf(result);
    return { name, rowCount: count as number };
  }

  /** Makes an empty table from a list of columns with their types. */
  async create(columns: Sql[]): Promise<Sql> {
    return (await this.createTable(sql`(${columns})`)).name;
  }

  /** Adds rows of text and integers to a table that `create` made. */
  append(table: Sql, rows: Iterable<(string | number | null)[]>): Promise<void> {
    return this.connect(async (connection) => {
      const appender = await connection.createAppender(table.text.slice(1, -1));
      try {
        await pacedEach(rows, this.signal, (row) => {
          for (const value of row) {
            if (value === null) appender.appendNull();
            else if (typeof value === 'string') appender.appendVarchar(value);
            else appender.appendInteger(value);
          }
          appender.endRow();
        });
      } finally {
        appender.closeSync();
      }
    });
  }

  /** Runs after an abort too, since that is when there is most to clear up. */
  async tidy(statement: Sql): Promise<void> {
    await this.gate((connection) => connection.run(statement.text));
  }

  /** Frees a table before its scope ends. */
  drop(name: Sql): Promise<void> {
    owners.delete(name);
    return this.tidy(sql`DROP TABLE IF EXISTS ${name}`);
  }

  /** A session whose queries also stop when `signal` is aborted. */
  until(signal: AbortSignal): Session {
    return new Session(
      this.gate,
      this.scratchFolder,
      this.signal ? AbortSignal.any([this.signal, signal]) : signal,
      this.cleanup,
    );
  }

  private async createTable(definition: Sql, progress?: Progress) {
    const name = identifier(`t${++tablesMade}`);
    this.adopt(name);
    const creating = this.connect((connection) => {
      const create = () => connection.run(sql`CREATE TABLE ${name} ${definition}`.text);
      return progress ? watching(connection, progress, create) : create();
    });
    // A scope may end while this runs, when work beside it fails. The table must exist before it can be dropped.
    const settled = Promise.allSettled([creating]).then(() => {});
    this.defer(() => settled);
    return { name, result: await creating };
  }

  private async connect<T>(work: Work<T>): Promise<T> {
    try {
      return await this.gate(work, this.signal);
    } catch (error) {
      // DuckDB's errors come from another thread, with no frames to say which query it was.
      if (error instanceof Error && (error.stack ?? '').endsWith(error.message)) Error.captureStackTrace(error);
      throw error;
    }
  }
}

async function watching<T>(connection: DuckDBConnection, progress: Progress, work: () => Promise<T>): Promise<T> {
  await connection.run('SET enable_progress_bar = true; SET enable_progress_bar_print = false');
  const timer = setInterval(() => progress(Math.max(0, connection.progress.percentage) / 100), 100);
  try {
    return await work();
  } finally {
    clearInterval(timer);
    // Tracking progress slows every query of the connection.
    await connection.run('SET enable_progress_bar = false').catch(logged('Switching off progress'));
  }
}
