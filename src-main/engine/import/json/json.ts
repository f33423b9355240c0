import { nameColumns } from '../column-names';
import type { Loaded, Source } from '../format';
import { checkCell, checkWidth, emptyFile, unreadable } from '../refusals';
import { formatRow, loadRewritten, standardPunctuation, stretch, type Extent } from '../regular-file';
import { detectEncoding, textChunks } from '../text';
import { flatten, quoteNonFinite } from './flatten';
import { DocumentSplitter, LineSplitter, type JsonRecord } from './splitter';

/** How much text is looked at to tell how the records are laid out. */
const headLength = 2 ** 18;

/** Where the first list of objects directly inside an object starts, as in `{"data": [{...}]}`. */
function wrappedListStart(head: string): number | undefined {
  let depth = 0;
  for (const { 0: token, index } of head.matchAll(/"[^"\\]*(?:\\.[^"\\]*)*"|\[\s*\{|[[\]{}]/g)) {
    if (token.length > 1 && token[0] === '[') {
      if (depth === 1) return index + 1;
      depth += 2;
    } else if (token[0] !== '"' && (depth += '[{'.includes(token) ? 1 : -1) === 0) {
      return undefined;
    }
  }
  return undefined;
}

function splitterFor(head: string, fileName: string): LineSplitter | DocumentSplitter {
  if (head.trim() === '') throw emptyFile(fileName);
  const lines = head.split('\n', 20).filter((line) => line.trim());
  const wholeLines = lines.filter((line) => /^(\{.*\}|\[.*\])\s*$/.test(line)).length;
  const start = /^(?:\s|\/\/.*)*/.exec(head)![0].length;
  const isList = head[start] === '[';
  const oneListOnALine = isList && lines.length === 1;
  const named = /\.(jsonl|ndjson)$/i.test(fileName) && !oneListOnALine && !/^\s*[[{]\s*$/.test(lines[0]!);
  if (named || (lines.length > 1 && wholeLines >= lines.length / 2 && (!isList || /\]\s*$/.test(lines[0]!))))
    return new LineSplitter(fileName);
  if (isList) return new DocumentSplitter(fileName, start + 1, 1);
  if (head[start] !== '{') throw unreadable(`${fileName} is not JSON that holds a table: it should start with [ or {.`);
  const wrapped = wrappedListStart(head);
  return wrapped === undefined ? new DocumentSplitter(fileName, 0, 0) : new DocumentSplitter(fileName, wrapped, 2);
}

export async function loadJson(source: Source): Promise<Loaded> {
  const { session, fileName, notes, progress, rowLimit = Infinity } = source;
  const encoding = source.settings.encoding ?? (await detectEncoding(source));
  const columns = new Map<string, number>();
  const extent: Extent = { width: 0, ragged: false, longestRow: 0 };
  const lines = { total: 0, header: 0, data: 0, skipped: 0 };
  let splitter = undefined as ReturnType<typeof splitterFor> | undefined;

  function toRow({ text, line }: JsonRecord): string {
    const where = `Line ${line} of ${fileName}`;
    const found = text.trim() === '' ? undefined : (flatten(text, where) ?? flatten(quoteNonFinite(text), where));
    lines.total++;
    lines[found ? 'data' : 'skipped']++;
    if (!found) {
      notes.line(text.trim() === '' ? 'empty_row' : 'bad_json', line, text);
      return '';
    }
    const cells = new Array<string | undefined>(Math.max(1, columns.size)).fill(undefined);
    for (const [path, cell] of found) {
      checkCell(cell, where);
      // A key that comes twice in one record gets a column for each time.
      let key = path;
      while (cells[columns.get(key) ?? -1] !== undefined) key += '\0';
      if (!columns.has(key)) columns.set(key, columns.size);
      cells[columns.get(key)!] = cell;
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

  async function* rows() {
    let head = '';
    const take = (piece: string, final: boolean) => {
      if (!splitter && (head += piece).length < headLength && !final) return '';
      const text = splitter ? piece : head;
      return (splitter ??= splitterFor(head, fileName)).write(text, final).map(toRow).join('');
    };
    for await (const piece of textChunks({ ...source, progress: stretch(progress, 0, 0.85) }, encoding)) {
      yield take(piece, false);
      if (lines.data > rowLimit) return;
    }
    yield take('', true);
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
  return { table, settings: { format: 'json', encoding }, lines: splitter instanceof LineSplitter ? lines : null };
}
