import type { SemanticType } from '@shared/columns/profile';
import { counted, formatShare } from '@shared/wording';
import { totalCount } from '@shared/sum';
import type { SampledColumn } from '../facts/sample';
import { coverageOf } from '../facts/series';
import { escapeRegex } from '../sql/sql';
import { isTemporal } from '../values/value';
import { eachColumn } from './proposal';

const byMeaning: Partial<Record<SemanticType, string>> = {
  email: '[^\\s@]+@[^\\s@]+\\.[^\\s@.]+',
  url: '(?:https?://|ftp://|www\\.)\\S+',
  uuid: '[0-9a-fA-F]{8}(?:-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}',
  ip_address: '[0-9a-fA-F.:]+',
};

interface Format {
  pattern: string;
  example: string;
  count: number;
}

const runsOf = (pattern: string) => pattern.match(/9+|A+a*|a|[^]/gu) ?? [];
const kindOf = (run: string) => (/^A+$/.test(run) ? 'A' : /^A*a/.test(run) ? 'a' : run[0]!);

/** The profile's patterns as regular expressions, with those that differ only in the lengths of their runs as one. */
function formatsOf({ patterns, type }: SampledColumn): Format[] {
  const written = patterns.filter(({ pattern }) => !/^\((long text|UUID)\)$/.test(pattern));
  const families = Map.groupBy(written, ({ pattern }) => runsOf(pattern).map(kindOf).join(''));
  const formats = [...families.values()].map((family) => {
    const runs = family.map(({ pattern }) => runsOf(pattern));
    // Days, months and hours that are written without a leading zero have one digit or two.
    const unpadded =
      isTemporal(type) && !family.some(({ example }) => /(^|\D)0\d(\D|$)/.test(example) && /^\d{4}-/.test(example));
    const parts = runs[0]!.map((run, place) => {
      const kind = kindOf(run);
      if (kind !== '9' && kind !== 'A') return kind === 'a' ? '\\pL+' : escapeRegex(run);
      const fixed = runs.every((other) => other[place]!.length === run.length) && !(kind === '9' && run.length === 1);
      const times =
        kind === '9' && unpadded && run.length <= 2 ? '{1,2}' : !fixed ? '+' : run.length > 1 ? `{${run.length}}` : '';
      return `${kind === '9' ? '\\d' : '\\p{Lu}'}${times}`;
    });
    return {
      pattern: parts.join(''),
      example: family[0]!.example,
      count: totalCount(family),
    };
  });
  return formats.sort((a, b) => b.count - a.count);
}

/** Codes and times have a format. Words, names and addresses only seem to. */
const isStructured = ({ pattern }: Format, { type }: SampledColumn) =>
  isTemporal(type) || (/\\d|^\\p\{Lu\}\{\d\}$/.test(pattern) && !/\\pL\+ | \\pL\+/.test(pattern));

/** The commonest formats of a column, as one expression, and how many cells have them. */
export function formatOf(column: SampledColumn): Format | undefined {
  if (column.type !== 'string' && !isTemporal(column.type)) return undefined;
  const { semanticType, countFilled, texts } = column;
  const known = semanticType && byMeaning[semanticType];
  if (known) {
    const filled = texts.filter((text) => text !== null);
    const fitting = filled.filter((text) => fits(known, text));
    return { pattern: known, example: '', count: Math.round((countFilled * fitting.length) / filled.length) };
  }
  const common = formatsOf(column)
    .filter((format) => format.count >= Math.max(8, countFilled / 20) && isStructured(format, column))
    .slice(0, 3);
  if (common.length === 0) return undefined;
  return {
    pattern: common.map(({ pattern }) => pattern).join('|'),
    example: column.personalData ? '' : common[0]!.example,
    count: totalCount(common),
  };
}

const fits = (pattern: string, text: string) =>
  new RegExp(`^(?:${pattern.replaceAll('\\pL', '\\p{L}')})$`, 'u').test(text);
const like = ({ example }: Format) => (example ? `, as in ${example}` : '');

export const format = eachColumn((column) => {
  const found = formatOf(column);
  // A column of a few codes gets a list of expected values instead.
  if (found?.count !== column.countFilled || (column.type === 'string' && column.countDistinct < 20)) return undefined;
  const reason = `All ${counted(found.count, 'filled cell')} are written this way${like(found)}.`;
  return { rule: 'matchesPattern', params: { pattern: found.pattern }, reason };
});

/** Codes that are read as numbers, such as postcodes and phones. A key that counts upwards will gain a digit. */
export const digits = eachColumn((column) => {
  const { type, semanticType, countMismatched, countDistinct, countFilled, texts } = column;
  if (type !== 'integer' || countMismatched > 0 || countDistinct < 10) return undefined;
  if (!/^(phone|postal_code|ssn)$/.test(semanticType ?? '')) return undefined;
  const pattern = `\\d{${texts.find((text) => text !== null)?.length}}`;
  if (!texts.every((text) => text === null || fits(pattern, text))) return undefined;
  const reason = `It is a code, and all ${counted(countFilled, 'filled cell')} have this many digits.`;
  return { rule: 'matchesPattern', params: { pattern }, reason };
});

export const usualFormat = eachColumn((column, { table }) => {
  const found = formatOf(column);
  if (!found || found.count < 0.7 * column.countFilled || (column.type === 'string' && column.countDistinct < 20))
    return undefined;
  // Where the sample shows no exception, the rest of the table may still hold a few.
  if (found.count === column.countFilled && !(column.semanticType && byMeaning[column.semanticType])) return undefined;
  const coverage = coverageOf(column.texts, (text) => text === null || fits(found.pattern, text));
  if (!coverage || coverage < (column.countMissing + found.count / 2) / table.rowCount) return undefined;
  const reason = `About ${formatShare(found.count / column.countFilled)} of the filled cells are written this way${like(found)}.`;
  return { rule: 'matchesPattern', params: { pattern: found.pattern }, coverage, reason };
});
