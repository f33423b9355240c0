import { mkdir, rm } from 'node:fs/promises';
import { totalmem } from 'node:os';
import { join, sep } from 'node:path';
import { DuckDBInstance, type DuckDBConnection } from '@duckdb/node-api';
import pLimit from 'p-limit';
import { AssayError } from '@shared/errors';
import { disconnect } from './prepared';
import { Session } from './session';
import { readablePath, sql } from './sql';

/** Results on their way out, and Node itself, come on top of this. */
const memoryCap = 1.2e9;
/** A running query holds one of libuv's four threads. One stays free for files and for what the user is looking at. */
const backgroundQueries = 3;

/** DuckDB, confined to one folder. Every query passes through `connect`. */
export class Database {
  private readonly idle: DuckDBConnection[] = [];
  private readonly running = new Set<Promise<unknown>>();
  private readonly inBackground = pLimit(backgroundQueries);

  private constructor(
    private readonly instance: DuckDBInstance,
    /** For files that do not outlive the process. It is emptied on opening. */
    private readonly scratchFolder: string,
  ) {}

  /** With `lockFile`, opening fails while another process has the same file. */
  static async open(folder: string, lockFile?: string): Promise<Database> {
    const scratchFolder = join(folder, 'assay-scratch');
    const instance = await DuckDBInstance.create(':memory:', {
      autoinstall_known_extensions: 'false',
      autoload_known_extensions: 'false',
      allow_community_extensions: 'false',
      memory_limit: `${Math.floor(Math.min(memoryCap, totalmem() / 2))}B`,
      temp_directory: join(scratchFolder, 'spill'),
    });
    const database = new Database(instance, scratchFolder);
    try {
      const session = database.interactive();
      if (lockFile) await takeLock(session, lockFile);
      await rm(scratchFolder, { recursive: true, force: true, maxRetries: 3 });
      await mkdir(scratchFolder, { recursive: true, mode: 0o700 });
      // To DuckDB NaN is above every number, so 0 / 0 > 1 would hold. Without IEEE arithmetic it is an error.
      await session.run(sql`
        SET GLOBAL TimeZone = 'UTC';
        SET GLOBAL Calendar = 'gregorian';
        SET GLOBAL ieee_floating_point_ops = false;
        SET allowed_directories = [${folder + sep}, ${readablePath(folder + sep)}];
        SET allowed_configs = ['enable_progress_bar', 'enable_progress_bar_print'];
        SET enable_external_access = false;
        SET lock_configuration = true`);
      return database;
    } catch (error) {
      await database.close();
      throw error;
    }
  }

  /** For work that someone is waiting on. It never queues behind a job. */
  interactive(signal?: AbortSignal): Session {
    return new Session((work, stop) => this.connect(work, stop), this.scratchFolder, signal);
  }

  background(signal?: AbortSignal): Session {
    return new Session((work, stop) => this.inBackground(() => this.connect(work, stop)), this.scratchFolder, signal);
  }

  async close(): Promise<void> {
    while (this.running.size > 0) await Promise.allSettled(this.running);
    for (const connection of this.idle.splice(0)) disconnect(connection);
    this.instance.closeSync();
  }

  private async connect<T>(work: (connection: DuckDBConnection) => Promise<T>, signal?: AbortSignal): Promise<T> {
    const connection = this.idle.pop() ?? (await this.instance.connect());
    let repeat: NodeJS.Timeout | undefined;
    // An interrupt that arrives as a query starts is lost, so it is sent until the query ends.
    const interrupt = () => (repeat = setInterval(() => connection.interrupt(), 10));
    signal?.addEventListener('abort', interrupt);
    let result: Promise<T> | undefined;
    try {
      signal?.throwIfAborted();
      result = work(connection);
      this.running.add(result);
      return await result;
    } catch (error) {
      signal?.throwIfAborted();
      throw error;
    } finally {
      if (result) this.running.delete(result);
      clearInterval(repeat);
      signal?.removeEventListener('abort', interrupt);
      this.idle.push(connection);
    }
  }
}

/** DuckDB holds an operating-system lock on an attached file, which ends with the process, however it ends. */
async function takeLock(session: Session, file: string): Promise<void> {
  const attach = () => session.run(sql`ATTACH ${file} AS workspace_lock (TYPE duckdb)`);
  try {
    await attach();
  } catch (error) {
    if (/set lock|another process|already open/i.test(String(error))) {
      throw new AssayError('workspace_locked', 'This workspace is open in another Assay. Close that one first.');
    }
    // The file holds nothing, so one that a crash left half-made is simply made again.
    await rm(file, { force: true });
    await attach();
  }
}
