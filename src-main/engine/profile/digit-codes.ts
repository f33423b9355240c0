import { isNamedAs, isNamedAsKey } from '../facts/names';
import { matches, sql } from '../sql/sql';
import { countCells, type Evidence } from './evidence';
import { cellsIn, type Shape } from './shapes';
import { areOdd } from './votes';

/** Digits that are an identifier and not an amount: 0042, +4722334455, or more of them than an integer can hold. */
const digitCode = '\\s*(?:0\\d+|\\+\\d{8,}|\\d{39,})\\s*';
const isDigitCode = new RegExp(`^${digitCode}$`);
const octet = '(?:25[0-5]|2[0-4]\\d|1\\d\\d|[1-9]?\\d)';

const cellsShaped = (shapes: Shape[], pattern: RegExp) =>
  cellsIn(shapes.filter((shape) => pattern.test(shape.pattern)));

/** `#DIV/0!` and `about 12` hold letters and digits too, but are faults among numbers. */
const isErrorOrPhrase = ({ example }: Shape) => /^\s*(#DIV\/0!|[a-z]{3,}\.? )/.test(example);

function hasPartNumbers(numbers: Shape[], { shapes, filled }: Evidence): boolean {
  const fits = new Set(numbers);
  const lettersAndDigits = shapes.filter(
    (shape) => !fits.has(shape) && /9/.test(shape.pattern) && /a/i.test(shape.pattern) && !isErrorOrPhrase(shape),
  );
  // Programs write an exponent with a sign or a point. 7E21 is a part number.
  return cellsIn(lettersAndDigits) + cellsShaped(numbers, /^9+A9+$/) > 0.25 * filled;
}

/** One fixed layout of spaced groups is a phone or an account number. */
const hasOneLayout = ([commonest, ...others]: Shape[], { filled }: Evidence) =>
  /^999( 999){2,}$/.test(commonest?.pattern ?? '') && areOdd(cellsIn(others), filled);

/** One 02108 among others of five digits makes them postal codes. One 00 or 05 among amounts of any length does not. */
async function hasDigitCodes(numbers: Shape[], evidence: Evidence): Promise<boolean> {
  const coded = numbers.filter(({ least }) => isDigitCode.test(least));
  const cells = cellsIn(numbers);
  if (coded.length === 0 || cellsShaped(numbers, /[^9+\s]/) > cells / 10) return false;
  const count = await countCells(evidence, sql`${matches(sql`text`, digitCode)} AND regexp_matches(text, '[1-9]')`);
  if (count === 0) return false;
  const oneWidth = coded.some((shape) => shape.count >= 0.95 * cells && shape.pattern.length > 2);
  return oneWidth || isNamedAsKey(evidence) || !areOdd(count, evidence.filled);
}

/** 192.168.100.200 is also a number, with points between its thousands. */
async function hasAddresses(evidence: Evidence): Promise<boolean> {
  const { shapes, filled } = evidence;
  if (cellsShaped(shapes, /^\s*9+(\.9+){3}\s*$/) <= filled / 2) return false;
  return (await countCells(evidence, matches(sql`text`, `\\s*${octet}(?:\\.${octet}){3}\\s*`))) > filled / 2;
}

async function isNamedAsText(numbers: Shape[], evidence: Evidence): Promise<boolean> {
  const { filled, stored } = evidence;
  if (isNamedAs(evidence, 'aggregate')) return false;
  // A column named "phone" whose numbers have decimals holds costs, not phone numbers.
  if (isNamedAs(evidence, 'digitCode'))
    return cellsShaped(numbers, /^(?!.*[.,]99(?!9))(.*9){4}/) > cellsIn(numbers) / 2;
  const pointed = numbers.filter(({ pattern }) => /^\s*9+(\.9+)+\s*$/.test(pattern));
  if (pointed.length === 0 || (stored && stored.numbers > 0 && stored.texts === 0)) return false;
  if (isNamedAs(evidence, 'version')) return !areOdd(cellsIn(pointed), filled);
  // A key that has been through a program's floating point ends in .0, and is still a whole number.
  if (isNamedAsKey(evidence) && isNamedAs(evidence, 'identifier'))
    return !areOdd(await countCells(evidence, sql`regexp_matches(text, '\\.0*[1-9]')`), filled);
  if (!isNamedAs(evidence, 'possibleVersion') && !isNamedAsKey(evidence)) return false;
  // No program writes the amount 1.10 beside 1.9.
  const hasTenths = pointed.some(({ pattern }) => /\.9\s*$/.test(pattern));
  return hasTenths && (await countCells(evidence, sql`regexp_matches(text, '\\.[1-9]0\\s*$')`)) > 0;
}

/** Whether cells that could be read as numbers are identifiers, by their form or by the column's name. */
export async function areCodes(numbers: Shape[], evidence: Evidence): Promise<boolean> {
  return (
    hasPartNumbers(numbers, evidence) ||
    hasOneLayout(numbers, evidence) ||
    (await isNamedAsText(numbers, evidence)) ||
    (await hasDigitCodes(numbers, evidence)) ||
    (await hasAddresses(evidence))
  );
}
