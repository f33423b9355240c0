import type { Progress } from './sql/session';

/** The part of some progress that runs from `from` to `to`. */
export const partOf =
  (progress: Progress, from: number, to: number): Progress =>
  (share) =>
    progress(from + (to - from) * share);
