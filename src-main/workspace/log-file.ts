import { appendFileSync, renameSync, statSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Logger } from 'pino';
import { expecting } from '@shared/log';
import { version } from '../../package.json';

const mostBytes = 2 ** 19;

/** The workspace's log: a line of JSON for each error, in a file that replaces the previous one when it is full. */
export class LogFile {
  readonly path: string;
  private readonly previous: string;
  private logger?: Promise<Logger>;

  constructor(folder: string) {
    this.path = join(folder, 'assay.log');
    this.previous = join(folder, 'assay-previous.log');
  }

  async write(activity: string, trace: string): Promise<void> {
    this.logger ??= import('pino').then(({ pino, stdTimeFunctions }) =>
      pino({ base: { version }, timestamp: stdTimeFunctions.isoTime }, { write: (line) => this.append(line) }),
    );
    (await this.logger).error({ trace }, '%s', activity);
  }

  /** The latest entries as text, newest first. */
  async read(limit: number): Promise<string[]> {
    const files = [this.previous, this.path].map((path) => readFile(path, 'utf8').catch(expecting('ENOENT')));
    // A full disk can cut an entry short, and the next then starts on the same line.
    const lines = (await Promise.all(files)).join('\n').split(/\n|(?=\{"level":)/);
    return lines
      .filter((line) => /^\{"level":.*"msg":".*[^\\]"\}$/.test(line))
      .slice(-limit)
      .reverse()
      .map((line) => JSON.parse(line) as Record<'time' | 'version' | 'msg' | 'trace', string>)
      .map((entry) => `${entry.time}  ${entry.msg} (Assay ${entry.version})\n${entry.trace}`);
  }

  /** No file stays open, so the log goes on once a full disk has room again. */
  private append(line: string): void {
    const size = statSync(this.path, { throwIfNoEntry: false })?.size ?? 0;
    if (size + Buffer.byteLength(line) > mostBytes) renameSync(this.path, this.previous);
    appendFileSync(this.path, line, { mode: 0o600 });
  }
}
