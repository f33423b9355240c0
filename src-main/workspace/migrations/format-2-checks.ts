import type { Part } from './part';

/** Checks and their stored runs. */
export const format2Checks: Part[] = [];
