import { setImmediate } from 'node:timers/promises';
import type { StoredTypes } from '@shared/import';
import { nameColumns } from '../column-names';
import type { Loaded, Source } from '../format';
import { checkCell, checkWidth, emptyFile, unreadable } from '../refusals';
import { formatRow, loadRewritten, standardPunctuation, stretch, type Extent } from '../regular-file';
import { countStored, noStoredCells } from '../stored-types';
import { detectEncoding, textChunks } from '../text';
import { flatten, quoteNonFinite } from './flatten';
import { DocumentSplitter, LineSplitter, type JsonRecord } from './splitter';
import { survey } from './survey';
import { unfold } from './unfold';

/** How much text is looked at to tell how the records are laid out. */
const headLength = 2 ** 18;

/** `whole` says that the file is one object, which may be a record or a table. */
async function chooseSplitter(
  source: Source,
  encoding: string,
): Promise<{ splitter: LineSplitter | DocumentSplitter; whole?: boolean }> {
  const { fileName } = source;
  const pieces = () => textChunks({ ...source, progress: () => {} }, encoding);
  let head = '';
  for await (const piece of pieces()) if ((head += piece).length >= headLength) break;
  if (head.trim() === '') throw emptyFile(fileName);
  const newline = head.includes('\r') && !head.includes('\n') ? '\r' : '\n';
  const lines = head.split(newline, 20).filter((line) => line.trim());
  const wholeLines = lines.filter((line) => /^(\{.*\}|\[.*\])\s*$/.test(line)).length;
  const start = /^(?:\s|\/\/.*)*/.exec(head)![0].length;
  const isList = head[start] === '[';
  const oneListOnALine = isList && lines.length === 1;
  const named = /\.(jsonl|ndjson)(\.gz)?$/i.test(fileName) && !oneListOnALine && !/^\s*[[{]\s*$/.test(lines[0]!);
  if (named || (lines.length > 1 && wholeLines >= lines.length / 2 && (!isList || /\]\s*$/.test(lines[0]!))))
    return { splitter: new LineSplitter(fileName, newline) };
  if (isList) return { splitter: new DocumentSplitter(fileName, start + 1, 1) };
  if (head[start] !== '{') throw unreadable(`${fileName} is not JSON that holds a table: it should start with [ or {.`);
  const found = await survey(pieces());
  if (found.kind === 'list') return { splitter: new DocumentSplitter(fileName, found.start, found.depth) };
  return { splitter: new DocumentSplitter(fileName, 0, 0), whole: found.kind === 'object' };
}

export async function loadJson(source: Source): Promise<Loaded> {
  const { session, fileName, notes, progress, rowLimit = Infinity } = source;
  const encoding = source.settings.encoding ?? (await detectEncoding(source));
  const columns = new Map<string, number>();
  const storedTypes: StoredTypes[] = [];
  const extent: Extent = { width: 0, ragged: false, longestRow: 0 };
  const lines = { total: 0, header: 0, data: 0, skipped: 0 };
  const { splitter, whole } = await chooseSplitter(source, encoding);

  function toRow({ text, line }: JsonRecord): string {
    const where = `Line ${line} of ${fileName}`;
    const found = text.trim() === '' ? undefined : (flatten(text, where) ?? flatten(quoteNonFinite(text), where));
    lines.total++;
    lines[found ? 'data' : 'skipped']++;
    if (!found) {
      notes.line(text.trim() === '' ? 'empty_row' : 'bad_json', line, text);
      return '';
    }
    if (text.includes('\ufffd')) notes.line('bad_bytes', line, text);
    const cells = new Array<string | undefined>(Math.max(1, columns.size)).fill(undefined);
    for (const [path, cell, storage] of found) {
      checkCell(cell, where);
      // A key that comes twice in one record gets a column for each time.
      let key = path;
      while (cells[columns.get(key) ?? -1] !== undefined) key += '\0';
      if (!columns.has(key)) columns.set(key, columns.size);
      cells[columns.get(key)!] = cell;
      countStored((storedTypes[columns.get(key)!] ??= noStoredCells()), storage);
    }
    checkWidth(columns.size, fileName);
    const row = formatRow(
      cells.map((cell) => cell ?? ''),
      standardPunctuation,
    );
    extent.ragged ||= extent.width > 0 && cells.length > extent.width;
    extent.width = cells.length;
    extent.longestRow = Math.max(extent.longestRow, row.length);
    return row;
  }

  async function* objectRows(record: JsonRecord) {
    const records = await unfold(record.text, fileName);
    if (records)
      notes.add('json_object', 'The file is one object, and was read as a table written by column or by key.');
    for (const text of records ?? [record.text]) {
      yield toRow({ text, line: record.line });
      if (lines.data > rowLimit) return;
      if (lines.total % 200 === 0) await setImmediate();
    }
  }

  async function* take(piece: string, final: boolean) {
    const records = splitter.write(piece, final);
    if (whole) for (const record of records) yield* objectRows(record);
    else yield records.map(toRow).join('');
  }

  async function* rows() {
    for await (const piece of textChunks({ ...source, progress: stretch(progress, 0, 0.85) }, encoding)) {
      yield* take(piece, false);
      if (lines.data > rowLimit) return;
    }
    yield* take('', true);
    if (columns.size === 0)
      throw lines.skipped > 0
        ? unreadable(`${fileName} is not valid JSON, from line ${notes.list()[0]?.lines?.[0]?.line}.`)
        : emptyFile(fileName);
  }

  const stored = await loadRewritten(session, rows(), standardPunctuation, () => extent, stretch(progress, 0.85, 1));
  if (
    splitter instanceof DocumentSplitter &&
    !/^\s*(\{\s*"[^"]*"\s*:\s*)?(\[…\])?\s*\}?\s*$/.test(splitter.surroundings)
  ) {
    notes.add(
      'json_wrapper',
      `Only the list of records was read. Around it stood: ${splitter.surroundings.replace(/\s+/g, ' ')}`,
    );
  }
  const table = { ...stored, columns: nameColumns([...columns.keys()].map((key) => key.replace(/\0+$/, ''))) };
  return {
    table,
    storedTypes,
    settings: { format: 'json', encoding },
    lines: splitter instanceof LineSplitter ? lines : null,
  };
}
