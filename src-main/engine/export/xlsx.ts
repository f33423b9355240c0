import { AssayError } from '@shared/errors';
import { formatCount } from '@shared/wording';
import { partOf } from '../progress';
import type { Progress, Session } from '../sql/session';
import { sql, type Sql } from '../sql/sql';
import { verbatim } from './copy';
import { mapCells, mapNames, refuseUnfit, type Export, type Output } from './output';
import { copiedInSlices } from './slices';
import { zipped, type Entry } from './zip';

/** Excel's limits. The header takes one row of each sheet. */
const most = { rows: 1_048_575, columns: 16_384, characters: 32_767 };
/** The markup of a cell is several times as long as most texts. */
const cellsAtOnce = 2 ** 19;

const schemas = 'http://schemas.openxmlformats.org';
const relation = `${schemas}/officeDocument/2006/relationships`;
const mainNamespace = `xmlns="${schemas}/spreadsheetml/2006/main"`;
const declaration = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n';

const notInXml = '\\x00-\\x08\\x0b\\x0c\\x0e-\\x1f\\x{fffe}\\x{ffff}';

/** A character that XML cannot hold is written as `_x0007_`, so text of that form has its own `_` written so too. */
function escaped(text: Sql): Sql {
  const entities = Object.entries({ '&': '&amp;', '<': '&lt;', '>': '&gt;', '\r': '&#13;' }).reduce(
    (inner, [mark, entity]) => sql`replace(${inner}, ${mark}, ${entity})`,
    sql`regexp_replace(${text}, '_(x[0-9A-Fa-f]{4})', ${'_x005F_\\1'}, 'gi')`,
  );
  const pieces = sql`regexp_extract_all(${entities}, ${`[${notInXml}]|[^${notInXml}]+`})`;
  return sql`CASE WHEN regexp_matches(${text}, ${`[&<>\\r${notInXml}]|_[xX]`})
    THEN array_to_string(list_transform(${pieces}, lambda piece:
      CASE WHEN regexp_matches(piece, ${`^[${notInXml}]`}) THEN printf('_x%04X_', unicode(piece)) ELSE piece END), '')
    ELSE ${text} END`;
}

const cellXml = (text: Sql, plain = false) =>
  sql`CASE WHEN ${text} IS NULL THEN '<c/>'
    ELSE concat('<c t="inlineStr"><is><t xml:space="preserve">', ${plain ? text : escaped(text)}, '</t></is></c>') END`;

/** Excel counts a character past U+FFFF as two. */
const isTooLong = (text: Sql) => sql`CASE WHEN strlen(${text}) > ${most.characters}
  THEN length(regexp_replace(${text}, ${'[^\\x00-\\x{ffff}]'}, '..', 'g')) > ${most.characters} ELSE false END`;

async function* sheet(session: Session, output: Output, start: number, progress: Progress) {
  const header = await mapNames<string>(session, output, cellXml);
  const frozen = '<pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/>';
  yield `${declaration}<worksheet ${mainNamespace}><sheetViews><sheetView workbookViewId="0">${frozen}</sheetView></sheetViews>`;
  yield `<sheetData><row>${header.join('')}</row>\n`;
  const cells = [sql`concat('<row>', ${mapCells(output, cellXml, '')}, '</row>')`];
  const end = Math.min(output.rowCount, start + most.rows);
  yield* copiedInSlices(session, output, { cells, format: verbatim(), cellsAtOnce, start, end }, progress);
  yield '</sheetData></worksheet>';
}

/** The parts that say where the sheets are. */
function workbookParts(sheets: string[]): Entry[] {
  const relationships = (kind: string, targets: string[]) =>
    `<Relationships xmlns="${schemas}/package/2006/relationships">${targets
      .map((target, index) => `<Relationship Id="rId${index + 1}" Type="${relation}/${kind}" Target="${target}"/>`)
      .join('')}</Relationships>`;
  const typed = (part: string, kind: string) =>
    `<Override PartName="/xl/${part}" ContentType="application/vnd.openxmlformats-officedocument.spreadsheetml.${kind}+xml"/>`;
  const types = [
    '<Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/>',
    '<Default Extension="xml" ContentType="application/xml"/>',
    typed('workbook.xml', 'sheet.main'),
    ...sheets.map((part) => typed(part, 'worksheet')),
  ];
  const tabs = sheets.map(
    (_, index) => `<sheet name="Sheet${index + 1}" sheetId="${index + 1}" r:id="rId${index + 1}"/>`,
  );
  return Object.entries({
    '[Content_Types].xml': `<Types xmlns="${schemas}/package/2006/content-types">${types.join('')}</Types>`,
    '_rels/.rels': relationships('officeDocument', ['xl/workbook.xml']),
    'xl/workbook.xml': `<workbook ${mainNamespace} xmlns:r="${relation}"><fileVersion appName="Assay"/><bookViews><workbookView/></bookViews><sheets>${tabs.join('')}</sheets></workbook>`,
    'xl/_rels/workbook.xml.rels': relationships('worksheet', sheets),
  }).map(([name, xml]) => [name, [declaration, xml]]);
}

export async function asXlsx(session: Session, output: Output, progress: Progress): Promise<Export> {
  const instead = 'Export CSV or Parquet instead.';
  if (output.columns.length > most.columns)
    throw new AssayError('limit_exceeded', `A sheet holds ${formatCount(most.columns)} columns at most. ${instead}`);
  await refuseUnfit(
    session,
    output,
    isTooLong,
    ({ length }) =>
      `has ${formatCount(length)} characters, and a cell in Excel holds ${formatCount(most.characters)}. ${instead}`,
  );
  const count = Math.max(1, Math.ceil(output.rowCount / most.rows));
  const parts = Array.from({ length: count }, (_, index) => `worksheets/sheet${index + 1}.xml`);
  const sheets = parts.map((part, index): Entry => [
    `xl/${part}`,
    sheet(session, output, index * most.rows, partOf(progress, index / count, (index + 1) / count)),
  ]);
  return { bytes: zipped([...workbookParts(parts), ...sheets]), countRows: output.rowCount, countGuarded: 0 };
}
