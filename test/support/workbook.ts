import { buffer } from 'node:stream/consumers';
import yazl from 'yazl';

export function zipOf(parts) {
  const zip = new yazl.ZipFile();
  for (const [name, text] of Object.entries(parts)) zip.addBuffer(Buffer.from(text), name);
  zip.end();
  return buffer(zip.outputStream);
}

export const styles = { date: 1, dateTime: 2, time: 3, zip: 4, percent: 5 };
export const firstFormat = 6;
export const text = (value) => `<c t="inlineStr"><is><t>${value}</t></is></c>`;
export const number = (value, style = 0) => `<c s="${style}"><v>${value}</v></c>`;
export const row = (...cells) => `<row>${cells.join('')}</row>`;

/** A workbook as ECMA-376 lays one out. `sheets` maps each name to the XML of its rows. */
export const workbookOf = (sheets, options = {}) => zipOf(partsOf(sheets, options));

/** `formats`, as codes or built-in ids, are the styles from `firstFormat` on. `merges` are ranges of every sheet. */
export function partsOf(
  sheets,
  { strings = [], from1904 = false, hidden = [], formats = [], merges = [], calculatesOnLoad = false } = {},
) {
  const ids = formats.map((format, index) => (typeof format === 'number' ? format : 200 + index));
  const codes = formats.map((format, index) =>
    typeof format === 'number'
      ? ''
      : `<numFmt numFmtId="${ids[index]}" formatCode="${format.replaceAll('<', '&lt;').replaceAll('"', '&quot;')}"/>`,
  );
  const names = Object.keys(sheets);
  const relation = (id, type, target) =>
    `<Relationship Id="${id}" Type="http://schemas.openxmlformats.org/officeDocument/2006/relationships/${type}" Target="${target}"/>`;
  return {
    'xl/workbook.xml': `<workbook xmlns:r="r"><workbookPr date1904="${Number(from1904)}"/><sheets>${names
      .map(
        (name, index) =>
          `<sheet name="${name}" r:id="s${index}" state="${hidden.includes(name) ? 'hidden' : 'visible'}"/>`,
      )
      .join('')}</sheets><calcPr fullCalcOnLoad="${Number(calculatesOnLoad)}"/></workbook>`,
    'xl/_rels/workbook.xml.rels': `<Relationships>${names.map((_, index) => relation(`s${index}`, 'worksheet', `worksheets/${index}.xml`)).join('')}
      ${relation('a', 'sharedStrings', '/xl/strings.xml')}${relation('b', 'styles', 'styles.xml')}</Relationships>`,
    'xl/strings.xml': `<sst>${strings.map((xml) => `<si>${xml}</si>`).join('')}</sst>`,
    'xl/styles.xml': `<styleSheet><numFmts><numFmt numFmtId="164" formatCode="dd/mm/yyyy\\ hh:mm"/><numFmt numFmtId="165" formatCode="00000"/>${codes.join('')}</numFmts>
      <cellStyleXfs><xf numFmtId="14"/></cellStyleXfs>
      <cellXfs>${[0, 14, 164, 20, 165, 9, ...ids].map((id) => `<xf numFmtId="${id}"/>`).join('')}</cellXfs></styleSheet>`,
    ...Object.fromEntries(
      names.map((name, index) => [
        `xl/worksheets/${index}.xml`,
        `<worksheet><sheetData>${sheets[name]}</sheetData><mergeCells>${merges.map((range) => `<mergeCell ref="${range}"/>`).join('')}</mergeCells></worksheet>`,
      ]),
    ),
  };
}
