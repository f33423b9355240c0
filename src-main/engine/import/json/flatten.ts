import { visit } from 'jsonc-parser';
import { limits } from '@shared/limits';
import { megabytes, pastLimit } from '../refusals';
import type { Storage } from '../stored-types';
import { tooDeep } from './splitter';

export type Cell = [path: string, text: string, storage: Storage];

/** The path of a cell in a record that is a list. */
export const positionPath = (index: number): string => `column_${index + 1}`;

function storageOf(value: unknown): Storage {
  if (typeof value === 'number') return 'number';
  return typeof value === 'string' && !/^(\s*|NaN|-?Infinity)$/.test(value) ? 'text' : 'other';
}

/**
 * The cells of one record, by path, or `undefined` if it is not valid JSON. Nested keys are joined with points, and a
 * list stays as its JSON text. Numbers keep the digits that were written, which `JSON.parse` would round.
 */
export function flatten(text: string, where: string): Cell[] | undefined {
  const cells: Cell[] = [];
  const path: string[] = [];
  let [depth, listDepth, listStart, valid] = [0, 0, 0, true];
  /** A record that is itself a list has its cells by position. */
  let position = -1;
  let pathsLength = 0;
  const add = (cell: string, storage: Storage) => {
    const name = position >= 0 ? positionPath(position++) : path.join('.') || 'value';
    // Each cell repeats the keys above it.
    if ((pathsLength += name.length) > limits.rowBytes)
      throw pastLimit(`${where} has more than ${megabytes(limits.rowBytes)} of column names, which is the limit.`);
    cells.push([name, cell, storage]);
  };
  const open = (offset: number, kept: boolean) => {
    if (++depth > limits.nesting) throw tooDeep(where);
    if (listDepth === 0 && kept) [listDepth, listStart] = [depth, offset];
  };
  const close = (offset: number) => {
    if (depth-- !== listDepth) return;
    listDepth = 0;
    add(text.slice(listStart, offset + 1), 'other');
  };
  visit(
    text,
    {
      onObjectBegin: (offset) => open(offset, position >= 0),
      onObjectProperty: (key) => void (listDepth === 0 && path.splice(depth - 1, Infinity, key)),
      onObjectEnd: close,
      onArrayBegin: (offset) => {
        if (depth === 0) position = 0;
        open(offset, depth > 0);
      },
      onArrayEnd: close,
      onLiteralValue: (value: unknown, offset, length) => {
        // A record that is only `null` is an empty row, and needs no column.
        if (listDepth === 0 && (depth > 0 || value !== null))
          add(
            typeof value === 'string' ? value : value === null ? '' : text.slice(offset, offset + length),
            storageOf(value),
          );
      },
      onError: () => (valid = false),
    },
    { allowTrailingComma: true },
  );
  return valid ? cells : undefined;
}

/** Python writes these three bare, though JSON has no such words. */
export const quoteNonFinite = (text: string): string =>
  text.replace(/"[^"\\]*(?:\\.[^"\\]*)*"|(NaN|-?Infinity)/g, (match, word: string | undefined) =>
    word ? `"${word}"` : match,
  );
