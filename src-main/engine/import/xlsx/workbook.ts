import { posix } from 'node:path';
import { unreadable } from '../refusals';
import type { Archive } from './archive';
import { builtInFormat, customFormat, type NumberFormat } from './number-format';

export interface Sheet {
  name: string;
  part: string;
  hidden: boolean;
}

export interface Workbook {
  sheets: Sheet[];
  strings: string[];
  /** The number format of each cell style. */
  formats: NumberFormat[];
  from1904: boolean;
  calculatesOnLoad: boolean;
  /** Assay exports every cell as text, so the types in its own workbooks say nothing. */
  typed: boolean;
}

/** Characters that XML cannot hold are written as `_x000D_`. */
export const unescapeText = (text: string): string =>
  text.replace(/_x([\dA-F]{4})_/gi, (_, code: string) => String.fromCharCode(parseInt(code, 16)));

async function readStrings(archive: Archive, part: string): Promise<string[]> {
  const strings: string[] = [];
  let [text, inText, phonetic] = ['', false, false];
  await archive.read(part, {
    open(name) {
      if (name === 'rPh') phonetic = true;
      inText = name === 't' && !phonetic;
    },
    text: (piece) => inText && (text += piece),
    close(name) {
      inText = false;
      if (name === 'rPh') phonetic = false;
      if (name !== 'si') return;
      strings.push(unescapeText(text));
      text = '';
    },
  });
  return strings;
}

async function readFormats(archive: Archive, part: string): Promise<NumberFormat[]> {
  const custom = new Map<string, NumberFormat>();
  const formats: NumberFormat[] = [];
  let section = '';
  await archive.read(part, {
    open(name, { numFmtId = '0', formatCode = '' }) {
      if (['numFmts', 'cellStyleXfs', 'cellXfs', 'dxfs'].includes(name)) section = name;
      if (name === 'numFmt' && section === 'numFmts') custom.set(numFmtId, customFormat(formatCode));
      if (name === 'xf' && section === 'cellXfs') formats.push(custom.get(numFmtId) ?? builtInFormat(Number(numFmtId)));
    },
  });
  return formats;
}

/** The parts that a part refers to. `''` stands for the package as a whole. */
async function readRelations(archive: Archive, from: string): Promise<{ id: string; type: string; part: string }[]> {
  const { dir, base } = posix.parse(from);
  const related: { id: string; type: string; part: string }[] = [];
  await archive.read(posix.join(dir, '_rels', `${base}.rels`), {
    open(_, { Id = '', Type = '', Target = '' }) {
      related.push({ id: Id, type: posix.basename(Type), part: posix.resolve('/', dir, Target).slice(1) });
    },
  });
  return related;
}

/** Other kinds of zip file, each by a part that only it has. */
const otherPackages = {
  'xl/workbook.bin': 'a binary workbook (xlsb). Save it as xlsx or CSV',
  'content.xml': 'an OpenDocument file, such as ods. Save it as xlsx or CSV',
  'Index/Document.iwa': 'an Apple Numbers or Pages file. Export it as xlsx or CSV',
  'word/document.xml': 'a Word document. Copy its table to a spreadsheet, and save that as xlsx or CSV',
  'ppt/presentation.xml': 'a PowerPoint file. Copy its table to a spreadsheet, and save that as xlsx or CSV',
};

async function findMainPart(archive: Archive, fileName: string): Promise<string> {
  const other = Object.entries(otherPackages).find(([part]) => archive.has(part));
  if (other) throw unreadable(`${fileName} is ${other[1]}.`);
  const named = (await readRelations(archive, '')).find(({ type }) => type === 'officeDocument');
  const main = named?.part ?? 'xl/workbook.xml';
  if (archive.has(main)) return main;
  if (named) throw new Error(`The part ${main} is missing.`);
  throw unreadable(`${fileName} is a zip archive but not an xlsx workbook. Unpack it, or save it as xlsx or CSV.`);
}

const isTrue = (attribute?: string) => attribute === '1' || attribute === 'true';

export async function readWorkbook(archive: Archive, fileName: string): Promise<Workbook> {
  const main = await findMainPart(archive, fileName);
  const related = await readRelations(archive, main);
  const sheets: Sheet[] = [];
  let [from1904, calculatesOnLoad, typed] = [false, false, true];
  await archive.read(main, {
    open(element, attributes) {
      if (element === 'workbookPr') from1904 ||= isTrue(attributes.date1904);
      if (element === 'calcPr') calculatesOnLoad = isTrue(attributes.fullCalcOnLoad);
      if (element === 'fileVersion') typed = attributes.appName !== 'Assay';
      if (element !== 'sheet') return;
      const id = Object.entries(attributes).find(([key]) => key.endsWith(':id'))?.[1];
      const { type, part = '' } = related.find((relation) => relation.id === id) ?? {};
      if (type === 'worksheet')
        sheets.push({ name: attributes.name ?? '', part, hidden: (attributes.state ?? 'visible') !== 'visible' });
    },
  });
  const partOf = (type: string) => related.find((relation) => relation.type === type)?.part ?? '';
  return {
    sheets,
    from1904,
    calculatesOnLoad,
    typed,
    strings: await readStrings(archive, partOf('sharedStrings')),
    formats: await readFormats(archive, partOf('styles')),
  };
}
