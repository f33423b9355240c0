import { AssayError } from '@shared/errors';
import { limits } from '@shared/limits';
import { formatCount } from '@shared/wording';

export const megabytes = (bytes: number): string => `${formatCount(bytes / 2 ** 20)} MB`;
export const pastLimit = (message: string): AssayError => new AssayError('limit_exceeded', message);
export const emptyFile = (fileName: string): AssayError => new AssayError('empty_file', `${fileName} is empty.`);
export const unreadable = (message: string, cause?: unknown): AssayError =>
  new AssayError('unreadable_file', message, { cause });

export const changedMeanwhile = (fileName: string): AssayError =>
  unreadable(`${fileName} changed while it was being read. Try again when it is complete.`);

export function checkWidth(count: number, where: string): void {
  if (count > limits.columns)
    throw pastLimit(`${where} has more than ${formatCount(limits.columns)} columns, which is the limit.`);
}

export const cellTooLarge = (where: string): AssayError =>
  pastLimit(`${where} has a cell of more than ${megabytes(limits.cellBytes)}, which is the limit.`);

export function checkCell(text: string, where: string): void {
  // No UTF-16 code unit takes more than three bytes.
  if (text.length * 3 > limits.cellBytes && Buffer.byteLength(text) > limits.cellBytes) throw cellTooLarge(where);
}

export function checkExpansion(packed: number, unpacked: number, fileName: string): void {
  const { ratio, bytes } = limits.expansion;
  if (unpacked > bytes && unpacked > packed * ratio) {
    throw pastLimit(
      `${fileName} expands more than ${formatCount(ratio)} times and past ${megabytes(bytes)}, which is the limit for a compressed file.`,
    );
  }
}
