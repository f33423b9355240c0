import { randomUUID } from 'node:crypto';
import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { setImmediate as breathe } from 'node:timers/promises';
import type { DuckDBConnection } from '@duckdb/node-api';
import { preparedOn } from './prepared';
import { doublesOf, tuplesOf } from './results';
import { identifier, sql, type Sql } from './sql';

type Work<T> = (connection: DuckDBConnection) => Promise<T>;
export type Connect = <T>(work: Work<T>, signal?: AbortSignal) => Promise<T>;
/** Takes the share of some work that is done, from 0 to 1. */
export type Progress = (share: number) => void;

let tablesMade = 0;

/** Runs queries that stop when its signal is aborted. */
export class Session {
  constructor(
    private readonly gate: Connect,
    private readonly scratchFolder: string,
    readonly signal?: AbortSignal,
  ) {}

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

  /** Stores a query's rows, in its order, in a new table. The caller drops it. */
  async store(query: Sql, progress?: Progress): Promise<{ name: Sql; rowCount: number }> {
    const name = identifier(`t${++tablesMade}`);
    const rowCount = await this.connect(async (connection) => {
      const create = () => connection.run(sql`CREATE TABLE ${name} AS ${query}`.text);
      const [[count] = []] = await tuplesOf(await (progress ? watching(connection, progress, create) : create()));
      return count as number;
    });
    return { name, rowCount };
  }

  /** Makes an empty table, as `store` does, from a list of columns with their types. */
  async create(columns: Sql[]): Promise<Sql> {
    const name = identifier(`t${++tablesMade}`);
    await this.run(sql`CREATE TABLE ${name} (${columns})`);
    return name;
  }

  /** Adds rows of text and integers to a table that `create` made, giving up the event loop as it draws them. */
  append(table: Sql, rows: Iterable<(string | number | null)[]>): Promise<void> {
    return this.connect(async (connection) => {
      const appender = await connection.createAppender(table.text.slice(1, -1));
      try {
        let [count, since] = [0, performance.now()];
        for (const row of rows) {
          for (const value of row) {
            if (value === null) appender.appendNull();
            else if (typeof value === 'string') appender.appendVarchar(value);
            else appender.appendInteger(value);
          }
          appender.endRow();
          if (++count % 16 !== 0 || performance.now() - since < 15) continue;
          await breathe();
          this.signal?.throwIfAborted();
          since = performance.now();
        }
      } finally {
        appender.closeSync();
      }
    });
  }

  /** Runs after an abort too, since that is when there is most to clear up. */
  async tidy(statement: Sql): Promise<void> {
    await this.gate((connection) => connection.run(statement.text));
  }

  drop(name: Sql): Promise<void> {
    return this.tidy(sql`DROP TABLE IF EXISTS ${name}`);
  }

  /** Stores a query's rows for as long as `work` takes. */
  async withStored<T>(query: Sql, work: (name: Sql, rowCount: number) => Promise<T>): Promise<T> {
    const { name, rowCount } = await this.store(query);
    try {
      return await work(name, rowCount);
    } finally {
      await this.drop(name);
    }
  }

  /** Gives `work` a path that DuckDB may read and write, and removes the file afterwards. */
  async withFile<T>(work: (path: string) => Promise<T>): Promise<T> {
    const path = join(this.scratchFolder, randomUUID());
    try {
      return await work(path);
    } finally {
      await rm(path, { force: true });
    }
  }

  /** A session whose queries also stop when `signal` is aborted. */
  until(signal: AbortSignal): Session {
    return new Session(this.gate, this.scratchFolder, this.signal ? AbortSignal.any([this.signal, signal]) : signal);
  }

  private connect<T>(work: Work<T>): Promise<T> {
    return this.gate(work, this.signal);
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
    await connection.run('SET enable_progress_bar = false').catch(() => {});
  }
}
