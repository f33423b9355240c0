import { posix } from 'node:path';
import type { Archive } from './archive';

export interface Sheet {
  name: string;
  part: string;
  hidden: boolean;
}

export interface Workbook {
  sheets: Sheet[];
  strings: string[];
  /** The number format of each cell style. */
  formats: string[];
  from1904: boolean;
  /** Assay exports every cell as text, so the types in its own workbooks say nothing. */
  typed: boolean;
}

/** Of the formats that have a number and no text (ECMA-376 part 1, 18.8.30), those that show a date or a time. */
function builtInFormat(id: number): string {
  if (id === 22) return 'm/d/yy h:mm';
  if ((id >= 14 && id <= 17) || (id >= 27 && id <= 31) || (id >= 34 && id <= 36) || (id >= 50 && id <= 58))
    return 'm/d/yy';
  if (id === 46) return '[h]:mm:ss';
  return (id >= 18 && id <= 21) || [32, 33, 45, 47].includes(id) ? 'h:mm:ss' : 'General';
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

async function readFormats(archive: Archive, part: string): Promise<string[]> {
  const custom = new Map<string, string>();
  const formats: string[] = [];
  let section = '';
  await archive.read(part, {
    open(name, { numFmtId = '0', formatCode = '' }) {
      if (['numFmts', 'cellStyleXfs', 'cellXfs', 'dxfs'].includes(name)) section = name;
      if (name === 'numFmt' && section === 'numFmts') custom.set(numFmtId, formatCode);
      if (name === 'xf' && section === 'cellXfs') formats.push(custom.get(numFmtId) ?? builtInFormat(Number(numFmtId)));
    },
  });
  return formats;
}

export const workbookPart = 'xl/workbook.xml';

export async function readWorkbook(archive: Archive): Promise<Workbook> {
  const related: { id: string; type: string; part: string }[] = [];
  await archive.read('xl/_rels/workbook.xml.rels', {
    open(_, { Id = '', Type = '', Target = '' }) {
      related.push({ id: Id, type: posix.basename(Type), part: posix.resolve('/xl', Target).slice(1) });
    },
  });
  const sheets: Sheet[] = [];
  let [from1904, typed] = [false, true];
  await archive.read(workbookPart, {
    open(element, attributes) {
      if (element === 'workbookPr') from1904 ||= ['1', 'true'].includes(attributes.date1904 ?? '');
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
    typed,
    strings: await readStrings(archive, partOf('sharedStrings')),
    formats: await readFormats(archive, partOf('styles')),
  };
}
