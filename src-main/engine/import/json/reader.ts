import { setImmediate } from 'node:timers/promises';
import { partOf } from '../../progress';
import type { Loaded, Source } from '../format';
import { emptyFile, unreadable } from '../refusals';
import { formatRow, loadRewritten, standardPunctuation, type Extent } from '../regular-file';
import { detectEncoding, textChunks } from '../text';
import { JsonColumns } from './columns';
import { flatten, quoteNonFinite, type Cell } from './flatten';
import { detectJsonLayout } from './layout';
import { recordsOfPage, recordsOfWrappedPage } from './pages';
import { DocumentSplitter, LineSplitter, type JsonRecord } from './splitter';
import { unfold } from './unfold';

export async function read(source: Source): Promise<Loaded> {
  const { session, fileName, notes, progress, rowLimit = Infinity } = source;
  const encoding = await detectEncoding(source);
  const { newSplitter, whole, names, headerRows } = await detectJsonLayout(source, encoding);
  const splitter = newSplitter();
  const columns = new JsonColumns(fileName, names);
  const extent: Extent = { width: names?.length ?? 0, ragged: false, longestRow: 0 };
  const lines = { total: 0, header: 0, data: 0, skipped: 0 };
  let [isPaged, isWrapped] = [false, false];

  function toRow(found: Cell[], where: string): string {
    const cells = columns.arrange(found, where);
    const row = formatRow(cells, standardPunctuation);
    extent.ragged ||= extent.width > 0 && cells.length > extent.width;
    extent.width = cells.length;
    extent.longestRow = Math.max(extent.longestRow, row.length);
    return row;
  }

  /** The first value shows whether pages come wrapped in objects, so that ordinary records are parsed only once. */
  function pageIn(text: string, where: string): string[] | undefined {
    if (names || headerRows !== undefined) return undefined;
    const wrapped = isWrapped || lines.total === 0 ? recordsOfWrappedPage(text, where) : undefined;
    isWrapped ||= Boolean(wrapped?.length);
    return wrapped ?? recordsOfPage(text, fileName);
  }

  function toRows({ text, line }: JsonRecord): string {
    const where = `Line ${line} of ${fileName}`;
    const page = pageIn(text, where);
    isPaged ||= Boolean(page?.length);
    const found = ((isPaged && page) || [text]).map((record) =>
      record.trim() === '' ? undefined : (flatten(record, where) ?? flatten(quoteNonFinite(record), where)),
    );
    lines.total++;
    if (!found.every((cells) => cells !== undefined)) {
      lines.skipped++;
      notes.line(text.trim() === '' ? 'empty_row' : 'bad_json', line, text);
      return '';
    }
    if (text.includes('\ufffd')) notes.line('bad_bytes', line, text);
    const isHeader = lines.header < (headerRows ?? 0);
    lines[isHeader ? 'header' : 'data']++;
    return isHeader ? '' : found.map((cells) => toRow(cells, where)).join('');
  }

  async function* objectRows(record: JsonRecord) {
    const records = await unfold(record.text, fileName);
    if (records)
      notes.add('json_object', 'The file is one object, and was read as a table written by column or by key.');
    for (const text of records ?? [record.text]) {
      yield toRows({ text, line: record.line });
      if (lines.data > rowLimit) return;
      if (lines.total % 200 === 0) await setImmediate();
    }
  }

  async function* take(piece: string, final: boolean) {
    const records = splitter.write(piece, final);
    if (whole) for (const record of records) yield* objectRows(record);
    else yield records.map(toRows).join('');
  }

  async function* rows() {
    for await (const piece of textChunks({ ...source, progress: partOf(progress, 0, 0.85) }, encoding)) {
      yield* take(piece, false);
      if (lines.data > rowLimit) return;
    }
    yield* take('', true);
    if (columns.names.length === 0)
      throw lines.skipped > 0
        ? unreadable(`${fileName} is not valid JSON, from line ${notes.list()[0]?.lines?.[0]?.line}.`)
        : emptyFile(fileName);
  }

  const stored = await loadRewritten(session, rows(), standardPunctuation, () => extent, partOf(progress, 0.85, 1));
  if (
    splitter instanceof DocumentSplitter &&
    !/^\s*(\{\s*"[^"]*"\s*:\s*)?(\[…\])?\s*\}?\s*$/.test(splitter.surroundings)
  ) {
    notes.add(
      'json_wrapper',
      `Only the ${names ? 'rows and their column names were' : 'list of records was'} read. Around the list stood: ${splitter.surroundings.replace(/\s+/g, ' ')}`,
    );
  }
  if (isWrapped) notes.add('json_wrapper', 'Only the list of records in each page was read.');
  return {
    table: { ...stored, columns: columns.names },
    storedTypes: columns.storedTypes,
    settings: { format: 'json', encoding, ...(headerRows !== undefined && { headerRows }) },
    lines: splitter instanceof LineSplitter ? lines : null,
  };
}
