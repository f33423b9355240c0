import { spawn } from 'node:child_process';
import { once } from 'node:events';

/** Runs a Node program that serves, and answers once it has printed its address, which comes with its link. */
export const serving = (args, options = {}) => listening(spawn(process.execPath, args, options));

export async function listening(child) {
  const printed = { stdout: '', stderr: '' };
  for (const name of ['stdout', 'stderr']) child[name].on('data', (bytes) => (printed[name] += bytes));
  const exited = once(child, 'close').then(([status]) => status);
  const links = () => printed.stdout.match(/\S+#enter=\S+(?=\n)/g) ?? [];
  while (!/^Listening on .*\n/m.test(printed.stdout)) {
    await Promise.race([once(child.stdout, 'data'), exited.then(() => Promise.reject(new Error(printed.stderr)))]);
  }
  const stop = (signal = 'SIGTERM') => (child.kill(signal), exited);
  return { url: /^Listening on (\S+)$/m.exec(printed.stdout)[1], links, printed, stop };
}
