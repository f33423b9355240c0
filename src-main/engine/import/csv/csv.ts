import { limits } from '@shared/limits';
import { partOf } from '../../progress';
import { sql, type Sql } from '../../sql/sql';
import type { Table } from '../../sql/table';
import { nameColumns } from '../column-names';
import type { Loaded, Source } from '../format';
import { Notes } from '../notes';
import { emptyFile, unreadable } from '../refusals';
import { loadRegular, loadRewritten } from '../regular-file';
import { bytePieces, detectEncoding, textChunks } from '../text';
import { isLabelledTotal } from './footer';
import { detectLayout, type Layout } from './layout';
import { settleNamelessColumns } from './nameless-columns';
import { countLines, lineEnd, nextLine } from './records';
import { Rewriter } from './rewriter';
import { lastRowAddsUp } from './totals';

interface Read {
  stored: { name: Sql; rowCount: number };
  rewriter: Rewriter;
}

/** Enough whole lines to judge a file by. */
async function readHead(source: Source, encoding: string): Promise<string> {
  const lines = 250 + (source.settings.skipLines ?? 0);
  let [head, breaks] = ['', 0];
  for await (const piece of textChunks({ ...source, progress: () => {} }, encoding)) {
    head += piece;
    breaks += countLines(piece) - 1;
    const enough = head.length > 2 * limits.cellBytes || (head.length > 2 ** 16 && breaks > 2);
    if (enough && piece !== '') break;
  }
  let end = 0;
  for (let line = 0; line < lines || end < 2 ** 15; line++) {
    const stop = lineEnd(head, end);
    if (stop === head.length) return end > 0 && head.length > 2 ** 16 && line > 2 ? head.slice(0, end) : head;
    end = nextLine(head, stop);
  }
  return head.slice(0, end);
}

function checkIsText(head: string, { fileName }: Source): void {
  if (/^[\s,;|]*$/.test(head)) throw emptyFile(fileName);
  const start = head.slice(0, 8192);
  // eslint-disable-next-line no-control-regex -- control characters are what gives binary data away
  const controls = start.match(/[\0-\x08\x0e-\x19\x1c-\x1e]/g)?.length ?? 0;
  if (start.startsWith('%PDF-') || (controls > 2 && controls > start.length / 50)) {
    throw unreadable(
      `${fileName} is not a table: it holds binary data. Assay reads delimited text, xlsx, Parquet, JSON and JSON Lines. If it is UTF-16 text with no byte-order mark, give its encoding.`,
    );
  }
}

/** The quick way in: DuckDB reads the file itself, while the rewriter confirms that it would have changed nothing. */
async function readDirectly(source: Source, layout: Layout): Promise<Read | undefined> {
  const { session, path, fileName, progress } = source;
  const emptyLines: Parameters<Notes['line']>[] = [];
  const rewriter = new Rewriter(
    layout,
    new Notes(({ line, text }, kind) => emptyLines.push([kind, line, text])),
    fileName,
  );
  if (rewriter.differs) return undefined;

  await using scope = session.scope();
  const start = layout.headerRows > 0 ? 'header' : 'data';
  const giveUp = new AbortController();
  // If DuckDB refuses the file, the rewriter reads it, and says what is wrong.
  const loading = Promise.allSettled([
    loadRegular(scope.until(giveUp.signal), path, rewriter.punctuation, rewriter.extent, start, progress),
  ]);
  scope.defer(() => giveUp.abort());
  let first = true;
  for await (const bytes of bytePieces({ ...source, progress: () => {} })) {
    // The structure of UTF-8 text lies in its ASCII bytes, so it need not be decoded. DuckDB checks the rest.
    const piece = bytes.toString('latin1', first && bytes.indexOf('\ufeff') === 0 ? 3 : 0);
    rewriter.write(piece);
    // Two characters matter to the rewriter and are not ASCII: U+FFFD, and a byte-order mark from a joined file.
    if (rewriter.differs || piece.includes('\xef\xbf\xbd') || piece.includes('\xef\xbb\xbf')) return undefined;
    first = false;
  }
  rewriter.write('', true);
  if (rewriter.differs || isLabelledTotal(rewriter.lastRow?.cells ?? [])) return undefined;
  const [loaded] = await loading;
  if (loaded.status === 'rejected' || loaded.value.rowCount !== rewriter.rowCount) return undefined;
  session.adopt(loaded.value.name);
  for (const line of emptyLines) source.notes.line(...line);
  return { stored: loaded.value, rewriter };
}

async function readRewritten(source: Source, layout: Layout, encoding: string): Promise<Read> {
  const { session, notes, fileName, progress, rowLimit = Infinity } = source;
  const rewriter = new Rewriter(layout, notes, fileName);
  async function* rows() {
    for await (const piece of textChunks({ ...source, progress: partOf(progress, 0, 0.6) }, encoding)) {
      yield rewriter.write(piece);
      if (rewriter.rowCount > rowLimit) return;
    }
    yield rewriter.write('', true);
  }
  const loading = partOf(progress, 0.6, 1);
  const stored = await loadRewritten(session, rows(), rewriter.punctuation, () => rewriter.extent, loading);
  if (stored.rowCount === rewriter.rowCount) return { stored, rewriter };
  throw new Error(`${rewriter.rowCount} rows were read from ${fileName}, but ${stored.rowCount} were stored.`);
}

async function setAsideTotals({ session, notes }: Source, table: Table, { lastRow, account }: Rewriter): Promise<void> {
  if (!lastRow || !isLabelledTotal(lastRow.cells) || !(await lastRowAddsUp(session, table, lastRow.cells))) return;
  await session.run(sql`DELETE FROM ${table.name} WHERE rowid = ${--table.rowCount}`);
  account.data -= lastRow.span;
  account.skipped += lastRow.span;
  notes.line('totals', lastRow.line, lastRow.text, lastRow.span);
}

export async function loadText(source: Source, { fromSheet = false, direct = true } = {}): Promise<Loaded> {
  const encoding = await detectEncoding(source);
  const head = await readHead(source, encoding);
  checkIsText(head, source);
  const layout = detectLayout(head, source.settings, source.fileName, fromSheet);
  const mayBeRegular = direct && !source.rowLimit && /^utf-?8$/i.test(encoding);
  const { stored, rewriter } =
    (mayBeRegular && (await readDirectly(source, layout))) || (await readRewritten(source, layout, encoding));

  const table = { ...stored, columns: nameColumns(layout.header, rewriter.extent.width) };
  if (table.rowCount === 0 && layout.header.every((name) => name === '')) throw emptyFile(source.fileName);
  const countOverflowColumns = await settleNamelessColumns(source, table, layout, rewriter.filledByLongRows);
  if (!layout.keepFooter) await setAsideTotals(source, table, rewriter);
  const { delimiter, quote, escape, skipSpaces, skipLines, headerRows, keepFooter } = layout;
  if (source.settings.headerRows === undefined && headerRows === 0)
    source.notes.add('no_header', 'The first row looks like data, so the columns were given numbers for names.');
  if (source.settings.headerRows === undefined && headerRows > 1)
    source.notes.add('header_rows', `The names of the columns were joined from ${headerRows} rows.`, headerRows);
  const settings = { encoding, delimiter, quote: quote as '"', escape, skipSpaces, skipLines, headerRows, keepFooter };
  return {
    table,
    settings: { format: 'csv', ...settings },
    lines: rewriter.account,
    ...(countOverflowColumns > 0 && { countOverflowColumns }),
  };
}
