import { writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import * as fc from 'fast-check';
import iconv from 'iconv-lite';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { loadText } from '../../src-main/engine/import/csv/csv';
import { detectLayout } from '../../src-main/engine/import/csv/layout';
import { Rewriter } from '../../src-main/engine/import/csv/rewriter';
import { Notes } from '../../src-main/engine/import/notes';
import { Database } from '../../src-main/engine/sql/database';
import { sql } from '../../src-main/engine/sql/sql';
import { cellsOf } from '../../src-main/engine/sql/table';
import { runs, scratch } from '../support/assay';

// The folder's name is a glob and a Hive partition to DuckDB, unless Assay prevents it.
const path = scratch().path('c0=9 [x]/table');
let database;
beforeAll(async () => void (database = await Database.open(dirname(path))));
afterAll(() => database.close());

async function read(bytes, settings, direct) {
  writeFileSync(path, bytes);
  const session = database.interactive();
  const noted = [];
  const notes = new Notes((line, kind, action) => noted.push({ ...line, kind, action }));
  const { table, lines } = await loadText(
    { session, path, fileName: 'table', settings, notes, progress() {} },
    { direct },
  );
  const rows = await session.tuples(sql`SELECT ${cellsOf(table)} FROM ${table.name} ORDER BY rowid`);
  await session.drop(table.name);
  return { columns: table.columns, rows: rows.map((row) => row.map((cell) => cell ?? '')), lines, noted };
}

const characters = { western: [...'ab1 ,;\t|"`\'\\\n\r#.-é£'], any: [...'a1 ,;\t|"`\'\\\n\r\0\ufeffé€中🙂'] };
const dialects = fc.record({
  delimiter: fc.constantFrom(',', ';', '\t', '|', ' '),
  quote: fc.constantFrom('"', '`', "'"),
  escape: fc.constantFrom('doubled', 'doubled', 'backslash'),
  encoding: fc.constantFrom('UTF-8', 'UTF-8', 'UTF-16LE', 'UTF-16BE', 'ISO-8859-1'),
  headerRows: fc.constantFrom(0, 1),
});
const tables = (encoding) =>
  fc.integer({ min: 1, max: 4 }).chain((width) => {
    const cell = fc.string({
      unit: fc.constantFrom(...characters[encoding === 'ISO-8859-1' ? 'western' : 'any']),
      maxLength: 5,
    });
    // A row with nothing in it is skipped by design, and so is a last column that no row fills.
    const row = fc
      .array(cell, { minLength: width, maxLength: width })
      .filter((cells) => cells.some((text) => text.trim()));
    return fc.array(row, { minLength: 1, maxLength: 8 }).map((rows) => [Array(width).fill('a'.repeat(30)), ...rows]);
  });

function written(rows, { delimiter, quote, escape }, quoteAll, newlines) {
  const cell = (text) => {
    if (!quoteAll && ![delimiter, quote, '\n', '\r', '\\'].some((mark) => text.includes(mark))) return text;
    const inner =
      escape === 'doubled'
        ? text.replaceAll(quote, quote + quote)
        : text.replaceAll('\\', '\\\\').replaceAll(quote, `\\${quote}`);
    return quote + inner + quote;
  };
  return rows.map((row, index) => row.map(cell).join(delimiter) + newlines[index % newlines.length]).join('');
}

test('any table, in any dialect and encoding, reads back cell for cell by either way in', () =>
  fc.assert(
    fc.asyncProperty(
      dialects.chain((dialect) => fc.tuple(fc.constant(dialect), tables(dialect.encoding))),
      fc.boolean(),
      fc.array(fc.constantFrom('\n', '\r\n', '\r'), { minLength: 1, maxLength: 2 }),
      async ([dialect, rows], quoteAll, newlines) => {
        const header = rows[0].map((_, index) => `name${index}`);
        const text = written(dialect.headerRows ? [header, ...rows] : rows, dialect, quoteAll, newlines);
        // More than a couple of NULs is how a binary file is known.
        fc.pre(text.split('\0').length < 4);
        const bytes = iconv.encode(text, dialect.encoding, { addBOM: dialect.encoding !== 'UTF-8' || quoteAll });
        const settings = { ...dialect, skipLines: 0, skipSpaces: false, keepFooter: true };
        const [direct, rewritten] = [await read(bytes, settings, true), await read(bytes, settings, false)];
        expect(direct.rows).toEqual(rows);
        expect(direct.noted).toEqual([]);
        expect(rewritten).toEqual(direct);
      },
    ),
    runs(300),
  ));

const messyText = fc
  .array(
    fc.oneof(
      { weight: 3, arbitrary: fc.constantFrom('1,ab,2', '3,"c,d",4', 'x,y,z') },
      fc.string({ unit: fc.constantFrom(...'a1 ,,,""\\;é'), maxLength: 9 }),
    ),
    { minLength: 1, maxLength: 12 },
  )
  .chain((lines) =>
    fc.tuple(...lines.map((line) => fc.constantFrom('\n', '\n', '\n', '\r\n', '\r').map((end) => line + end))),
  )
  .map((lines) => `x,y,z\n${lines.join('')}`);

test('in any text, every line is accounted for and no letter or digit is lost, by either way in', () =>
  fc.assert(
    fc.asyncProperty(messyText, async (text) => {
      const result = await read(text, {}, true);
      expect(await read(text, {}, false)).toEqual(result);

      const { lines, noted, rows, columns } = result;
      const original = text.split(/\r\n|\r|\n/).slice(0, -1);
      expect(lines.total).toBe(original.length);
      expect(lines.header + lines.data + lines.skipped).toBe(lines.total);
      const skipped = noted.filter(({ action }) => action === 'skipped');
      const spans = (text) => text.split(/\r\n|\r|\n/);
      expect(skipped.flatMap(({ text }) => spans(text))).toHaveLength(lines.skipped);
      for (const { line, text } of noted)
        expect(original.slice(line - 1, line - 1 + spans(text).length)).toEqual(spans(text));

      const content = (text) => text.replace(/[^\p{L}\d]/gu, '').length;
      const skippedLines = new Set(skipped.flatMap(({ line, text }) => spans(text).map((_, offset) => line + offset)));
      const kept = original.filter((_, index) => !skippedLines.has(index + 1));
      expect(content(rows.flat().join(''))).toBe(content(kept.slice(lines.header).join('')));
      expect(columns.length).toBeGreaterThan(0);
    }),
    runs(300),
  ));

test('where the pieces of a file end makes no difference', () =>
  fc.assert(
    fc.property(messyText, fc.integer({ min: 1, max: 9 }), (text, size) => {
      const rewrite = (pieces) => {
        const notes = new Notes();
        const rewriter = new Rewriter(detectLayout(text, {}, 'table'), notes, 'table');
        return [
          pieces.map((piece) => rewriter.write(piece)).join('') + rewriter.write('', true),
          rewriter.account,
          notes.list(),
        ];
      };
      expect(rewrite(text.match(new RegExp(`.{1,${size}}`, 'gs')))).toEqual(rewrite([text]));
    }),
    runs(500),
  ));
