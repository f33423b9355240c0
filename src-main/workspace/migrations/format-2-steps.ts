import type { Part } from './part';

/** Versions record the step that made them. */
export const format2Steps: Part[] = [];
