import { commonest, kindOf, type CellKind } from './cell-kind';
import { isProse } from './prose';
import { countFilled } from './records';

type Row = string[];

const columnsJudged = 200;
const rowsJudged = 40;
const digitShape = (cell: string) =>
  cell
    .trim()
    .replace(/\d/g, '9')
    .replace(/\p{L}+/gu, 'a');

/** What the rows below a possible header hold in one column. */
export interface Column {
  kind: CellKind;
  cells: string[];
}

/** Rows that may be notes are left out, unless there are no others. */
export function columnsOf(rows: Row[]): Column[] {
  const first = rows.filter((row) => countFilled(row) > 0).slice(0, rowsJudged);
  const fuller = first.filter((row) => countFilled(row) > 1 && !isProse(row));
  const body = fuller.length > 0 ? fuller : first;
  const width = Math.min(columnsJudged, Math.max(0, ...body.map((row) => row.length)));
  return Array.from({ length: width }, (_, index) => {
    const filled = body
      .map((row) => ({ cell: row[index] ?? '', kind: kindOf(row[index] ?? '') }))
      .filter(({ kind }) => kind !== 'blank');
    const { item = 'blank', share } = commonest(
      filled.map(({ kind }) => kind).sort((a, b) => Number(a === 'text') - Number(b === 'text')),
    );
    return { kind: share >= 0.5 ? item : 'text', cells: filled.map(({ cell }) => cell) };
  });
}

/** What the rows after the one at `index` hold, apart from repeats of it. */
export function columnsBelow(rows: Row[], index: number): Column[] {
  const own = rows[index]?.join('\0');
  return columnsOf(rows.slice(index + 1).filter((row) => row.join('\0') !== own));
}

/** Years, or 1, 2, 3, after a label: numbers that head columns. */
function numbersAsNames(row: Row, columns: Column[]): boolean {
  const places = [...row.keys()].filter((index) => /^\s*\d{1,4}\s*$/.test(row[index]!));
  const numbers = places.map((index) => Number(row[index]));
  const isYear = (value: number) => value >= 1800 && value <= 2100;
  const step = numbers[1]! - numbers[0]!;
  const evenSteps =
    numbers.length > 1 && step !== 0 && numbers.every((value, place) => value === numbers[0]! + place * step);
  const yearsBelow = places.every((index) => columns[index]?.cells.every((cell) => isYear(Number(cell))));
  if (numbers.length > 1 && numbers.every(isYear) && !yearsBelow)
    return evenSteps || new Set(numbers).size === numbers.length;
  return evenSteps && step === 1 && numbers.length > 3 && numbers[0]! <= 1 && places[0] !== 0;
}

/** How many of a row's cells look like names for the columns below, and how many like more of their values. */
export function judge(row: Row, columns: Column[]): { names: number; values: number } {
  const named = numbersAsNames(row, columns);
  const votes = { names: 0, values: 0 };
  for (const [index, cell] of row.slice(0, columnsJudged).entries()) {
    const kind = kindOf(cell);
    const { kind: below = 'blank', cells = [] } = columns[index] ?? {};
    if (kind === 'blank') continue;
    if (kind === 'number' && named) votes.names++;
    else if (kind !== 'text' && (kind === below || below === 'blank')) votes.values++;
    else if (below !== 'text' && below !== 'blank') votes.names++;
    else if (cells.filter((other) => other === cell).length > 1) votes.values++;
    else if (/\d{3}/.test(cell) && cells.length > 1 && cells.every((other) => digitShape(other) === digitShape(cell)))
      votes.values++;
  }
  return votes;
}

/** With nothing to go by, the first row is a header, as it is in most files. */
export function isHeader(row: Row, columns: Column[]): boolean {
  const { names, values } = judge(row, columns);
  const filled = row.slice(0, columnsJudged).filter((cell) => cell.trim()).length;
  return values === 0 || names * 2 >= values || (names > 0 && values * 2 < filled - names) || values * 5 < filled;
}

export function isClearlyHeader(row: Row, columns: Column[]): boolean {
  const { names, values } = judge(row, columns);
  return names > 0 && names > values * 3;
}

/** Whether `lower` goes on with the header in `upper`. A first row of data that happens to hold words does not. */
export function continuesHeader(upper: Row, lower: Row, columns: Column[]): boolean {
  const { names, values } = judge(lower, columns);
  if (names === 0 || values > 0) return false;
  const filled = lower.filter((cell) => cell.trim());
  const spans = upper.some(
    (cell, index) => index > 0 && lower[index]?.trim() && (!cell.trim() || cell === upper[index - 1]),
  );
  const typedColumns = columns.filter(({ kind }) => kind !== 'text' && kind !== 'blank').length;
  const units =
    filled.every((cell) => /^\s*([([].*[)\]]|[\p{Sc}%]|°[CF])\s*$/u.test(cell)) ||
    (names === filled.length && names > 1 && new Set(filled).size > 1);
  const repeats = lower.every((cell, index) => cell === upper[index]);
  return (
    repeats ||
    units ||
    (spans &&
      (names > 1 || names === typedColumns) &&
      lower.every(
        (cell, index) => !cell.trim() || columns[index]?.kind === 'text' || !columns[index]?.cells.includes(cell),
      ))
  );
}

/** One name for each column. A name over a group of columns is written once, so it carries to the right. */
export function joinHeader(rows: Row[]): string[] {
  const width = Math.max(0, ...rows.map((row) => row.length));
  const carried = rows.map(() => '');
  return Array.from({ length: width }, (_, index) => {
    const own = rows.map((row) => row[index]?.trim() ?? '');
    const highest = own.findIndex(Boolean);
    if (highest < 0) return '';
    own.forEach((name, level) => level >= highest && (carried[level] = name));
    return carried.filter(Boolean).join(' ');
  });
}
