import { limits } from '@shared/limits';
import { megabytes, pastLimit } from '../import/refusals';

/**
 * A dump is CSV with every cell quoted, below one line of padding. Each row has one cell more than the table, so that
 * none is a blank line, and so that its end can be found without parsing.
 */
export const padding = '-\n';
export const lastCell = '~';
export const rowEnd = `,"${lastCell}"\n`;

export function checkRow(length: number, table: string): void {
  if (length > limits.rowBytes)
    throw pastLimit(`${table} has a row of more than ${megabytes(limits.rowBytes)}, which is the limit.`);
}
