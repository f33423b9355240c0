import { AssayError } from '@shared/errors';
import { counted } from '@shared/wording';
import Papa from 'papaparse';
import { labelOf, mostRows, type Cells, type Field } from './sheet';

const refusal = (message: string) => new AssayError('invalid_input', message);

/** So that "Order date" finds `order_date`, and "email" finds `in_email`. */
export const looseName = (name: string): string =>
  name
    .toLowerCase()
    .replace(/^in_/, '')
    .replace(/[\s_-]/g, '');

/** Rows as a spreadsheet or a CSV file gives them. A first line that names fields is a header, in any order. */
export function rowsIn(text: string, fields: Field[]): Cells[] {
  const places = (line: string[]) =>
    fields.map((field) => {
      const exact = line.indexOf(labelOf(field));
      return exact >= 0 ? exact : line.findIndex((cell) => looseName(cell) === looseName(labelOf(field)));
    });
  const parse = (delimiter: string) =>
    Papa.parse<string[]>(text.replace(/[\r\n]+$/, ''), { delimiter, preview: mostRows + 2 });
  const isHeader = (line: string[] = []) => places(line).some((place) => place >= 0);

  // One column out of a spreadsheet has no tabs, and its commas are part of its values.
  const commas = !text.includes('\t') && (fields.length > 1 || isHeader(parse(',').data[0]));
  const { data, errors } = parse(commas ? ',' : '\t');
  if (errors[0]) throw refusal(`Row ${(errors[0].row ?? 0) + 1} has a quote that is not closed properly.`);

  const header = isHeader(data[0]) ? data[0] : undefined;
  const from = header ? places(header) : fields.map((_, index) => index);
  const unused = header?.filter((_, index) => !from.includes(index)) ?? [];
  if (from.includes(-1) && unused.length > 0) {
    const lacking = labelOf(fields[from.indexOf(-1)]!);
    throw refusal(`The header has no column named ${lacking}. Rename one of ${unused.join(', ')}, or leave it out.`);
  }
  const lines = data.slice(header ? 1 : 0);
  const width = (header ?? fields).length;
  const wide = lines.findIndex((line) => line.slice(width).some(Boolean));
  if (wide >= 0) {
    const names = (header ?? fields.map(labelOf)).join(', ');
    throw refusal(
      `Row ${wide + 1} has ${counted(lines[wide]!.length, 'value')}, but there is room for ${width}: ${names}.`,
    );
  }
  return lines.map((line) => Object.fromEntries(fields.map(({ name }, index) => [name, line[from[index]!] ?? ''])));
}

export function requireRoom(rows: Cells[]): void {
  if (rows.length > mostRows)
    throw refusal(`A sample has at most ${mostRows} rows. To check more, publish the rule and run it on a dataset.`);
}
