import type { Question, Reading } from '@shared/columns/profile';
import { isNamedAs } from '../facts/names';
import { sql } from '../sql/sql';
import { latestYear, shortYearOf, yearsInDoubt } from '../values/date';
import type { Evidence, Proposal } from './evidence';

type Century = Pick<Proposal, 'lastYear' | 'doubtfulYears' | 'question'>;

/** Plans reach this many years ahead, and records in everyday use this many back. */
const [yearsAhead, yearsBack] = [10, 40];

/** `years` are in doubt, as they are read in this century. `lastYears` put them in the last, or in this one. */
function ask(years: number[], lastYears: [earlier: number, later: number], assumeEarlier: boolean): Century {
  const [first, last] = [Math.min(...years), Math.max(...years)];
  const choices: Question['choices'] = lastYears.map((lastYear, place) => ({
    label: String(place === 0 ? last - 100 : last),
    settings: { lastYear },
    assumed: assumeEarlier === (place === 0),
  }));
  const { label, settings } = choices.find(({ assumed }) => assumed)!;
  return {
    lastYear: settings.lastYear,
    doubtfulYears: [first % 100, last % 100],
    question: {
      message: `A year such as ${String(last).slice(2)} could be ${last - 100} or ${last}. It was read as ${label}.`,
      choices,
    },
  };
}

/** Nobody is born in the future. But beside the very old, a recent year could be that of someone a hundred years older. */
function centuryOfBirths(years: number[], known: number[], now: number): Century {
  const ages = [...years, ...known].map((year) => (now - year + 100) % 100);
  const recent = years.filter((year) => year <= now && year >= now - 10);
  if (recent.length === 0 || !ages.some((age) => age >= 80)) return { lastYear: now };
  return ask(recent, [now - 11, now], !ages.some((age) => age > 10 && age < 18));
}

/** Which hundred years the column's two-digit years lie in. */
export async function chooseCentury(evidence: Evidence, reading: Pick<Reading, 'dateOrder'>): Promise<Century> {
  const { session, counts, name, settings, conventions } = evidence;
  const now = conventions.year;
  if (settings.lastYear) return { lastYear: settings.lastYear };
  const days = sql`SELECT DISTINCT regexp_replace(text, '(?s)[tT, ]+\\d+:.*', '') AS text FROM ${counts}`;
  const written = sql`TRY_CAST(regexp_extract(text, '\\d{4}') AS INTEGER)`;
  const found = await session.rows<{ short: number | null; full: number | null }>(
    sql`SELECT DISTINCT 2000 + ${shortYearOf(sql`text`, reading)} AS short, ${written} AS "full" FROM (${days})`,
  );
  const years = found.flatMap(({ short }) => short ?? []);
  if (years.length === 0) return {};
  // Years that are written in full are evidence too, so that mending some cells does not settle the rest.
  const known = found.flatMap(({ full }) => (full !== null && full > now - 100 && full <= latestYear ? full : []));
  if (isNamedAs({ name }, 'birth_date')) return centuryOfBirths(years, known, now);
  if (isNamedAs({ name }, 'future')) return { lastYear: Math.max(latestYear, now + 100 - yearsBack) };

  const [from, to] = yearsInDoubt(now);
  const doubtful = years.filter((year) => year % 100 >= from && year % 100 <= to);
  const isNear = (year: number) => year <= now + yearsAhead || year - 100 >= now - yearsBack;
  const allNear = years.every(isNear) && known.every((year) => year >= now - yearsBack);
  if (isNamedAs({ name }, 'past')) {
    // Among recent years, a release or an opening may be one that is planned.
    const planned = allNear ? doubtful.filter((year) => year > now + 1) : [];
    return planned.length > 0 ? ask(planned, [now + 1, latestYear], true) : { lastYear: now + 1 };
  }
  if (doubtful.length === 0 || allNear) return { lastYear: latestYear };
  const far = doubtful.filter((year) => !isNear(year));
  // A column that runs on from the present is about the future, and one that comes up from the 1970s about the past.
  const looksAhead = far.length > 0 && years.every((year) => year <= latestYear) && years.some(isNear);
  return ask(doubtful, [Math.min(now + yearsAhead, ...doubtful.map((year) => year - 1)), latestYear], !looksAhead);
}
