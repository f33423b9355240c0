import { spawnSync } from 'node:child_process';

/**
 * Seconds from the start of a contender's process to its end, unless it times one step itself and has `secondsIn` to
 * read that from what it printed. A run that fails or is wrong has no time.
 */
export function time({ name, command: [program, ...args], check, secondsIn }) {
  const start = performance.now();
  const { status, stdout, stderr, error } = spawnSync(program, args, { maxBuffer: Infinity });
  const seconds = (performance.now() - start) / 1000;
  if (status !== 0) throw new Error(`${name} failed: ${error?.message ?? stderr}`);
  check(String(stdout));
  return secondsIn?.(String(stdout)) ?? seconds;
}

export function spreadOf(figures) {
  const sorted = figures.toSorted((a, b) => a - b);
  const median = (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
  return { median, least: sorted[0], most: sorted.at(-1) };
}

/**
 * Contenders take turns, so that a slow spell of the machine falls on all. A first round of under three seconds is not
 * counted, since cold caches would be much of it.
 */
export function race(contenders, runs) {
  const start = performance.now();
  const first = contenders.map(time);
  const rounds = performance.now() - start < 3000 ? [] : [first];
  while (rounds.length < runs) rounds.push(contenders.map(time));
  return contenders.map(({ name }, index) => ({ name, ...spreadOf(rounds.map((round) => round[index])) }));
}
