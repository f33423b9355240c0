import { setImmediate as yieldToEventLoop } from 'node:timers/promises';
import type { Suspect } from '@shared/problems/problems';
import type { Observed } from '../inference/subject';
import { paced } from '../pace';
import { surelyHasPattern } from '../profile/shapes';
import type { Session } from '../sql/session';
import { anyOf, matches, sql, type Sql } from '../sql/sql';
import { cell, type Table } from '../sql/table';
import { isMissing } from '../values/missing';
import { isMismatched, isText } from '../values/value';
import { cellsOf, type Detector, type Entry, type Judge, type Suspicion } from './detector';
import { caseBreaks, misfits, shapeBreaks } from './formats';
import { garbled, garbledPattern } from './garbled';
import { impossibleValues } from './meanings';
import { placeholderPattern, placeholders } from './placeholders';
import { valueSlips, wordSlips } from './spelling';
import { oddCase, straySpaces, untidyPattern } from './tidiness';
import { units } from './units';

/** The first to suspect a text has it. */
const detectors: Detector[] = [
  garbled,
  placeholders,
  straySpaces,
  oddCase,
  units,
  valueSlips,
  misfits,
  impossibleValues,
  shapeBreaks,
  wordSlips,
  caseBreaks,
];

export const most = { learned: 20_000, suspects: 100_000 };

/** Beyond the texts that were learned from, those worth a look: all but the ones that are tidy and of a common pattern. */
function isUnusual(text: Sql, { patterns, countFilled }: Observed): Sql {
  const common = patterns.filter(({ count }) => count >= countFilled / 20);
  const formatted = common.reduce((sum, { count }) => sum + count, 0) >= 0.6 * countFilled;
  return anyOf([
    sql`regexp_matches(${text}, ${`${garbledPattern}|${untidyPattern}`})`,
    matches(text, `(?i)${placeholderPattern}`),
    formatted ? sql`NOT ${anyOf(common.map(({ pattern }) => surelyHasPattern(text, pattern)))}` : sql`false`,
  ]);
}

async function entriesOf(
  session: Session,
  table: Table,
  column: Observed,
): Promise<{ learned: Entry[]; rest: Entry[] }> {
  const [text, { reading }] = [sql`text`, column];
  const state = sql`CASE WHEN ${isMissing(text, reading)} THEN 'missing' WHEN ${isMismatched(text, reading)} THEN 'mismatched' ELSE 'valid' END`;
  const counts = sql`SELECT ${cell(column.index)} AS text, count(*) AS n FROM ${table.name} WHERE text IS NOT NULL GROUP BY text`;
  const first = (from: Sql, limit: number) =>
    session.rows<Entry>(
      sql`SELECT text, n AS count, ${state} AS state FROM (FROM ${from} ORDER BY n DESC, hash(text), text LIMIT ${limit}) ORDER BY n DESC, hash(text), text`,
    );
  if (column.countDistinct < most.learned / 2)
    return { learned: await first(sql`(${counts})`, most.learned), rest: [] };
  return session.withStored(counts, async (stored) => {
    const learned = await first(stored, most.learned);
    const known = new Set(learned.map((entry) => entry.text));
    const worthALook = anyOf([
      isUnusual(text, column),
      column.countMismatched > 0 ? isMismatched(text, reading) : sql`false`,
    ]);
    const rest = await first(sql`(FROM ${stored} WHERE ${worthALook})`, most.suspects);
    return { learned, rest: rest.filter((entry) => !known.has(entry.text)) };
  });
}

/** The texts of a column that look wrong by themselves, whatever the rest of their rows hold. */
export async function suspectValues(
  session: Session,
  table: Table,
  column: Observed,
): Promise<{ suspects: (Suspect & Suspicion)[]; partial: boolean }> {
  // A plain reading of a number or a time means that every cell is in the standard form.
  if (!isText(column.type) && column.reading.plain && column.countMismatched === 0)
    return { suspects: [], partial: false };
  const { learned, rest } = await entriesOf(session, table, column);
  const filled = learned.filter(({ state }) => state !== 'missing');
  const vocabulary = { column, entries: learned, filled, cells: cellsOf(filled), signal: session.signal };
  const judges: Judge[] = [];
  for (const detector of detectors) {
    const judge = await detector(vocabulary);
    if (judge) judges.push(judge);
    await yieldToEventLoop();
  }
  const suspects: (Suspect & Suspicion)[] = [];
  await paced([...learned, ...rest], session.signal, (entry) => {
    for (const judge of judges) {
      const suspicion = judge(entry);
      if (suspicion) return void suspects.push({ text: entry.text, count: entry.count, ...suspicion });
    }
  });
  return { suspects, partial: rest.length > most.suspects - most.learned && suspects.length > most.learned };
}
