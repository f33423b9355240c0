import { spawnSync } from 'node:child_process';
import { resolve } from 'node:path';

export const appFolder = process.env.ASSAY_APP ?? resolve(import.meta.dirname, '../..');
const cli = process.env.ASSAY_CLI ?? resolve(appFolder, 'out/main/cli.js');
const python = process.env.ASSAY_BENCH_PYTHON;

/**
 * A contender is a `name`, a `command` and a `check` that throws if what the command printed is wrong. One that cannot
 * run here has the reason in `absent`.
 */
export const assay = (args, check) => ({ name: 'Assay', command: [process.execPath, cli, ...args], check });

/** A script in `peers`, which needs the Python module named `library`. */
export function pythonPeer({ library, script, args, check }) {
  if (!python) return { name: library, absent: 'ASSAY_BENCH_PYTHON is not set' };
  const { status, stdout } = spawnSync(python, ['-c', `import ${library}; print(${library}.__version__)`]);
  if (status !== 0) return { name: library, absent: `${python} cannot import it` };
  const command = [python, resolve(import.meta.dirname, 'peers', script), ...args];
  return { name: `${library} ${String(stdout).trim()}`, command, check };
}

/** A script in `peers`, which is given the path of qsv first. */
export function qsvPeer({ script, args, check }) {
  const qsv = process.env.ASSAY_BENCH_QSV;
  if (!qsv) return { name: 'qsv', absent: 'ASSAY_BENCH_QSV is not set' };
  const { status, stdout } = spawnSync(qsv, ['--version']);
  if (status !== 0) return { name: 'qsv', absent: `${qsv} does not run` };
  const command = [process.execPath, resolve(import.meta.dirname, 'peers', script), qsv, ...args];
  return { name: `qsv ${/[\d.]+/.exec(stdout)}`, command, check };
}
