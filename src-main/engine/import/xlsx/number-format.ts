import { isValidFormat } from 'numfmt';

/**
 * What a number format says that a cell holds. A `clock` format shows a time and no year, so it may hide a date. A
 * `code` is a number that its format pads or punctuates, such as a postal code or a phone number.
 */
export type FormatKind = 'number' | 'code' | 'date' | 'clock' | 'duration';

export interface NumberFormat {
  kind: FormatKind;
  code: string;
  /** Midnight is then written out, as the other times of its column are. */
  showsTime: boolean;
}

/** The formats that have an id and no code (ECMA-376 part 1, 18.8.30). 27 to 58 are East Asian, and 71 to 81 Thai. */
const builtIn: [first: number, last: number, kind: FormatKind][] = [
  [14, 17, 'date'],
  [18, 21, 'clock'],
  [22, 22, 'date'],
  [27, 31, 'date'],
  [32, 33, 'clock'],
  [34, 36, 'date'],
  [45, 45, 'clock'],
  [46, 46, 'duration'],
  [47, 47, 'clock'],
  [50, 58, 'date'],
  [71, 74, 'date'],
  [75, 76, 'clock'],
  [77, 77, 'date'],
  [78, 78, 'clock'],
  [79, 79, 'duration'],
  [80, 80, 'clock'],
  [81, 81, 'date'],
];

export function builtInFormat(id: number): NumberFormat {
  const kind = builtIn.find(([first, last]) => id >= first && id <= last)?.[2] ?? 'number';
  return { kind, code: '', showsTime: kind === 'clock' || id === 22 || id === 77 };
}

/** A format's section for positive numbers, with colours, conditions and padding left out, and each literal as `-`, `0` or `'`. */
const firstSection = (code: string) =>
  code
    .replace(/"([^"]*)"|\\(.)|[_*].|\[(?![hms]+\])[^\]]*\]/gis, (_, quoted?: string, escaped?: string) => {
      const literal = quoted ?? escaped;
      if (literal === undefined) return '';
      return /^0+$/.test(literal) ? literal : literal.includes('-') ? '-' : "'";
    })
    .toLowerCase()
    .split(';')[0]!;

/** Programs other than Excel leave words unquoted, as in `0 days` and `yyyy-mm-ddThh:mm`, which numfmt rejects. */
function timeKind(section: string): FormatKind | undefined {
  if (/\[[hms]+\]/.test(section)) return 'duration';
  if (section.includes('yy')) return 'date';
  const symbols = section.replace(/am\/pm|a\/p|(?<=s)[.,]0+/g, '');
  if (/[0#?cfikln-qu-x]/.test(symbols) || !/[ymdhs]/.test(symbols)) return undefined;
  return /[hs]/.test(symbols) ? 'clock' : 'date';
}

function showsCode(section: string): boolean {
  if (/[.,%/]|e[+-]/.test(section)) return false;
  const digits = section.replace(/[^0#?]/g, '');
  // Two or three digits before a word are an amount with its unit, as in `00 "kg"`.
  const hasUnit = digits.length < 4 && /[^0#?\s]\s*$/.test(section);
  return (/^0./.test(digits) && !hasUnit) || /[0#]['\s)]*-['\s]*[0#]/.test(section);
}

export function customFormat(code: string): NumberFormat {
  const section = firstSection(code);
  const kind = timeKind(section) ?? (showsCode(section) && isValidFormat(code) ? 'code' : 'number');
  return { kind, code, showsTime: /[hs]/.test(section) };
}
