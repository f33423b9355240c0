import { isNamedAs, isNamedAsKey } from '../facts/names';
import { datePattern, hasZone, numericDatePattern } from '../values/date';
import { chooseCentury } from './century';
import { chooseOrder, tallyDates, type Tally } from './date-order';
import type { Evidence, Proposal } from './evidence';
import { cellsIn, type Shape } from './shapes';

const isDate = new RegExp(`^${datePattern}$`, 'i');
const isNumericDate = new RegExp(`^\\D*${numericDatePattern}(?!\\d)`);

/** Three short numbers are also how versions and sort codes are written: 1.2.10, or 20-11-45. */
function looksLikeCodes(dates: Shape[], tallies: Tally[], { name }: Evidence): boolean {
  const shaped = (pattern: RegExp) => cellsIn(dates.filter((shape) => pattern.test(shape.pattern))) / cellsIn(dates);
  const [main] = tallies;
  if (!main || shaped(/^\s*99?[-.]99?[-.]99\s*$/) <= 0.5 || isNamedAs({ name }, 'date')) return false;
  const isNamed = isNamedAs({ name }, 'digitCode', 'version', 'possibleVersion') || isNamedAsKey({ name });
  if (isNamed || main.impossible > main.cells / 10) return true;
  // With points and no leading zeros, it takes late days, or a last number that varies least, to tell dates from versions.
  const unpadded = shaped(/^\s*(9\.99?|99\.9)\.99\s*$/) > 0.5;
  return unpadded && main.dmy.texts < 2 && main.lasts >= main.firsts;
}

export async function proposeDate(evidence: Evidence): Promise<Proposal | null> {
  const { shapes, filled, settings } = evidence;
  const dates = shapes.filter(({ example, least }) => isDate.test(example) || isDate.test(least));
  if (!settings.type && cellsIn(dates) <= filled / 2) return null;
  const tallies = dates.some(({ example }) => isNumericDate.test(example)) ? await tallyDates(evidence) : [];
  if (!settings.type && looksLikeCodes(dates, tallies, evidence)) return null;

  const type = settings.type ?? (dates.some(({ pattern }) => pattern.includes(':')) ? 'datetime' : 'date');
  const plainShape = type === 'date' ? /^9999-99-99$/ : /^9999-99-99([A ]99:99(:99(\.9{1,6})?)?)?$/;
  const order = settings.dateOrder ? { dateOrder: settings.dateOrder } : chooseOrder(tallies, evidence);
  const hasShortYears = dates.some(({ pattern }) => !/^[^:]*9999/.test(pattern));
  const century = hasShortYears ? await chooseCentury(evidence, order) : {};
  return {
    type,
    plain: shapes.every(({ pattern }) => plainShape.test(pattern)),
    ...(dates.some(({ example }) => hasZone(example)) ? { zoned: true } : {}),
    ...(type === 'datetime' && dates.some(({ pattern }) => /:99[.,]9{7}/.test(pattern)) ? { manyDigits: true } : {}),
    ...order,
    ...century,
    // The century is asked about once the order is known.
    question: ('question' in order && order.question) || century.question,
  };
}
