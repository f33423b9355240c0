import { StringDecoder } from 'node:string_decoder';
import type { FileOptions } from '@shared/export/export';
import type { Progress, Session } from '../sql/session';
import { anyOf, sql, type Sql } from '../sql/sql';
import { cell } from '../sql/table';
import { verbatim } from './copy';
import { isFormula, withGuard } from './formulas';
import { inColumnGroups, mapCells, mapNames, refuseUnfit, rowsOf, type Export, type Output } from './output';
import { copiedInSlices } from './slices';

/** A cell as it stands in the file. */
function quoted(text: Sql, { delimiter, quoteMode }: FileOptions, width: number, plain = false): Sql {
  const inQuotes = sql`concat('"', ${plain ? text : sql`replace(${text}, '"', '""')`}, '"')`;
  if (quoteMode === 'ALL') return inQuotes;
  // Readers drop padding and byte-order marks, skip blank lines, and take a run of spaces for one delimiter.
  const special = anyOf([
    ...[delimiter, '"', '\n', '\r'].map((mark) => sql`contains(${text}, ${mark})`),
    ...[' ', '\t'].map((mark) => sql`suffix(${text}, ${mark})`),
    sql`${text} < '!' OR prefix(${text}, ${'\ufeff'})`,
  ]);
  const filled = plain && delimiter !== ' ' ? text : sql`CASE WHEN ${special} THEN ${inQuotes} ELSE ${text} END`;
  return width === 1 || delimiter === ' ' ? sql`coalesce(${filled}, '""')` : filled;
}

function beyondLatin1(text: string): string {
  const character = /[\u0100-\u{10ffff}]/u.exec(text)![0];
  const code = character.codePointAt(0)!.toString(16).toUpperCase().padStart(4, '0');
  return `has the character ${character} (U+${code}), which ISO-8859-1 cannot hold. Choose UTF-8 instead.`;
}

export async function checkCharSet(session: Session, output: Output, { charSet }: FileOptions): Promise<void> {
  if (charSet !== 'ISO-8859-1') return;
  await refuseUnfit(session, output, (text) => sql`regexp_matches(${text}, ${'[^\\x00-\\xff]'})`, beyondLatin1);
}

/** The output with its formulas guarded, and how many they were. Only the columns that have some pay for it again. */
export async function guardFormulas(session: Session, output: Output): Promise<{ output: Output; count: number }> {
  const names = await mapNames<string>(session, output, withGuard);
  const counts: number[] = [];
  for (const part of inColumnGroups({ ...output, order: undefined })) {
    const counting = part.columns.map(({ plain }, index) =>
      plain ? sql`0` : sql`count(CASE WHEN ${isFormula(cell(index))} THEN 1 END)`,
    );
    // The last makes it one row even if every column is plain.
    const [found = []] = await session.tuples<number[]>(sql`SELECT ${counting}, count(*) FROM ${rowsOf(part)}`);
    counts.push(...found.slice(0, -1));
  }
  let count = 0;
  const columns = output.columns.map((column, index) => {
    count += counts[index]! + Number(names[index] !== column.name);
    return { ...column, name: names[index]!, text: counts[index] ? withGuard(column.text) : column.text };
  });
  return { output: { ...output, columns }, count };
}

async function* lines(session: Session, output: Output, options: FileOptions, progress: Progress) {
  const written = (text: Sql, plain?: boolean) => quoted(text, options, output.columns.length, plain);
  const header = await mapNames<string>(session, output, written);
  yield Buffer.from(`${header.join(options.delimiter)}\n`);
  const cells = mapCells(output, written, options.delimiter);
  yield* copiedInSlices(
    session,
    output,
    { cells, format: verbatim(options.delimiter), cellsAtOnce: 2 ** 22 },
    progress,
  );
}

async function* encoded(utf8: AsyncIterable<Buffer>, charSet: 'UTF-16' | 'ISO-8859-1'): AsyncGenerator<Buffer> {
  const encoding = charSet === 'UTF-16' ? 'utf16le' : 'latin1';
  if (charSet === 'UTF-16') yield Buffer.from('\ufeff', encoding);
  const decoder = new StringDecoder();
  for await (const chunk of utf8) yield Buffer.from(decoder.write(chunk), encoding);
}

export async function asCsv(
  session: Session,
  given: Output,
  options: FileOptions,
  progress: Progress,
): Promise<Export> {
  await checkCharSet(session, given, options);
  const { output, count } = options.guardFormulas ? await guardFormulas(session, given) : { output: given, count: 0 };
  const utf8 = lines(session, output, options, progress);
  return {
    bytes: options.charSet === 'UTF-8' ? utf8 : encoded(utf8, options.charSet),
    countRows: output.rowCount,
    countGuarded: count,
  };
}
