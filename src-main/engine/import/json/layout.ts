import { unpackedName } from '@shared/import/formats';
import { columnsOf, isHeader } from '../csv/header';
import type { Source } from '../format';
import { emptyFile, unreadable } from '../refusals';
import { textChunks } from '../text';
import { flatten } from './flatten';
import { DocumentSplitter, LineSplitter } from './splitter';
import { survey } from './survey';

/** How the records of a file are laid out. */
export interface JsonLayout {
  newSplitter: () => LineSplitter | DocumentSplitter;
  /** The file is one object, which may be a record or a table. */
  whole?: boolean;
  /** For the cells of rows that are lists. */
  names?: string[];
  /** Only where rows are lists, and nothing beside them names their cells. */
  headerRows?: number;
}

/** How much text is looked at to tell how the records are laid out. */
const headLength = 2 ** 18;
const rowsJudged = 40;

const piecesOf = (source: Source, encoding: string) => textChunks({ ...source, progress: () => {} }, encoding);

async function findRecords(source: Source, encoding: string): Promise<JsonLayout> {
  const { fileName } = source;
  let head = '';
  for await (const piece of piecesOf(source, encoding)) if ((head += piece).length >= headLength) break;
  if (head.trim() === '') throw emptyFile(fileName);
  const newline = head.includes('\r') && !head.includes('\n') ? '\r' : '\n';
  const lines = head.split(newline, 20).filter((line) => line.trim());
  const wholeLines = lines.filter((line) => /^(\{.*\}|\[.*\])\s*$/.test(line)).length;
  const start = /^(?:\s|\/\/.*)*/.exec(head)![0].length;
  const isList = head[start] === '[';
  const oneListOnALine = isList && lines.length === 1;
  const named = /\.(jsonl|ndjson)$/i.test(unpackedName(fileName)) && !oneListOnALine && !/^\s*[[{]\s*$/.test(lines[0]!);
  if (named || (lines.length > 1 && wholeLines >= lines.length / 2 && (!isList || /\]\s*$/.test(lines[0]!))))
    return { newSplitter: () => new LineSplitter(fileName, newline) };
  if (isList) return { newSplitter: () => new DocumentSplitter(fileName, start + 1, 1) };
  if (head[start] !== '{') throw unreadable(`${fileName} is not JSON that holds a table: it should start with [ or {.`);
  const found = await survey(piecesOf(source, encoding));
  if (found.kind === 'list')
    return { newSplitter: () => new DocumentSplitter(fileName, found.start, found.depth), names: found.names };
  return { newSplitter: () => new DocumentSplitter(fileName, 0, 0), whole: found.kind === 'object' };
}

/** The first rows, if they are lists of cells. */
async function firstLists(source: Source, encoding: string, { newSplitter }: JsonLayout) {
  const splitter = newSplitter();
  const texts: string[] = [];
  for await (const piece of piecesOf(source, encoding)) {
    const records = splitter.write(piece, false).filter(({ text }) => text.trim() !== '');
    texts.push(...records.slice(0, rowsJudged).map(({ text }) => text));
    if (texts[0] !== undefined && !/^\s*\[\s*[^\s{\]]/.test(texts[0])) return [];
    if (texts.length >= rowsJudged) break;
  }
  return texts.map((text) => flatten(text, source.fileName) ?? []);
}

export async function detectJsonLayout(source: Source, encoding: string): Promise<JsonLayout> {
  const layout = await findRecords(source, encoding);
  if (layout.whole || layout.names) return layout;
  const [first, ...body] = await firstLists(source, encoding, layout);
  if (!first?.length) return layout;
  const [names, ...rows] = [first, ...body].map((cells) => cells.map(([, text]) => text)) as [string[], ...string[][]];
  const couldBeNames = first.every(([, text, storage]) => storage === 'text' || text === '') && rows.length > 0;
  const headerRows = Math.min(
    1,
    source.settings.headerRows ?? Number(couldBeNames && isHeader(names, columnsOf(rows))),
  );
  return { ...layout, headerRows, names: headerRows > 0 ? names : undefined };
}
