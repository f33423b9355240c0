import { formatShare } from '@shared/wording';

/** Allows for a percentage such as 2.3, which no double holds. */
export const isWithin = (part: number, whole: number, percent: number) => 100 * part <= percent * whole * (1 + 1e-12);
export const shareOf = (part: number, whole: number) => formatShare(whole > 0 ? part / whole : 0);
