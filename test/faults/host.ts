import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, rmSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { afterAll, onTestFinished } from 'vitest';
import { bundle } from '../support/bundle.mjs';

let program;
afterAll(async () => program && rmSync(dirname(await program), { recursive: true }));

/** Starts a process that can open an Assay, under the command `before`. Calls that it dies in fail as `died`. */
export async function host(before = []) {
  program ??= bundle(resolve(import.meta.dirname, 'hosted.ts'), `hosted-${process.pid}`);
  const [command, ...args] = [...before, process.execPath, '--max-old-space-size=512', await program];
  const child = spawn(command, args, { stdio: ['ignore', 'inherit', 'inherit', 'ipc'] });
  const waiting = new Map();
  const exited = once(child, 'exit');
  const died = exited.then(([status, signal]) => ({
    failure: { code: 'died', message: `The process ended (${signal ?? status}).` },
  }));
  child.on('message', (answer) => waiting.get(answer.id)(answer));
  const kill = () => (child.kill('SIGKILL'), exited);
  onTestFinished(kill);

  async function call(name, input) {
    const id = waiting.size;
    const answered = new Promise((resolve) => waiting.set(id, resolve));
    child.send({ id, name, input }, () => {});
    const { result, failure } = await Promise.race([answered, died]);
    if (failure) throw Object.assign(new Error(failure.message), failure);
    return result;
  }
  return { call, kill, pid: child.pid };
}

/** A table with something for every feature to find. */
export const orders = (rows) =>
  `id,email,town,amount,paid\n${Array.from({ length: rows }, (_, row) => {
    const n = row % 50 === 49 ? row - 1 : row;
    return `${n},${n % 7 ? '' : ' '}P${n}@Example.com,${['Oslo', 'Rome', 'Bern'][n % 3]},${(n * 37) % 1000},${(n * 91) % 777}\n`;
  }).join('')}`;

export const specs = [
  { rule: 'cleanse_email', columns: ['email'] },
  { rule: 'unique', columns: ['id'] },
];

export const filesIn = (folder) =>
  readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name).slice(folder.length + 1))
    .sort();

export const bareWorkspace = ['catalog-copy.sqlite', 'catalog.sqlite', 'lock.duckdb'];
