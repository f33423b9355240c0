import type { Part } from './part';

/** Jobs and operations. */
export const format2Jobs: Part[] = [];
