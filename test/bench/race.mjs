import { spawnSync } from 'node:child_process';

/**
 * Seconds from the start of a contender's process to its end, unless it times one step itself and has `secondsIn` to
 * read that from what it printed. A run that fails or is wrong has no time.
 */
function time({ name, command: [program, ...args], check, secondsIn }) {
  const start = performance.now();
  const { status, stdout, stderr, error } = spawnSync(program, args, { maxBuffer: Infinity });
  const seconds = (performance.now() - start) / 1000;
  if (status !== 0) throw new Error(`${name} failed: ${error?.message ?? stderr}`);
  check(String(stdout));
  return secondsIn?.(String(stdout)) ?? seconds;
}

const median = (sorted) => (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;

/** Contenders take turns, so that a slow spell of the machine falls on all. A first round, not counted, warms the caches. */
export function race(contenders, runs) {
  const [, ...rounds] = Array.from({ length: runs + 1 }, () => contenders.map(time));
  return contenders.map(({ name }, index) => {
    const sorted = rounds.map((round) => round[index]).sort((a, b) => a - b);
    return { name, median: median(sorted), least: sorted[0], most: sorted.at(-1) };
  });
}
