import { checkSpec, type CheckSpec } from '@shared/checks/check';
import type { Finding, ProblemKind, Suspect } from '@shared/problems/problems';
import type { Profile } from '@shared/columns/profile';
import { counted, formatShare } from '@shared/wording';
import { inParallel } from '../in-parallel';
import { formatOf } from '../inference/formats';
import { observe, type Observed } from '../inference/subject';
import type { Progress, Session } from '../sql/session';
import { sql } from '../sql/sql';
import { cell, type Table } from '../sql/table';
import { borneOut } from './borne-out';
import { findDependencies } from './dependencies';
import type { Suspicion } from './detector';
import { breachesOf } from './groups';
import { outliersOf } from './outliers';
import { repeatedKeys } from './repeats';
import { suspectValues } from './values';

type Found = Suspect & Suspicion;

/** What one cell does, and what several do. */
const verbs: Record<ProblemKind, [string, string]> = {
  garbled: ['has garbled characters', 'have garbled characters'],
  placeholder: ['holds a placeholder for no value', 'hold a placeholder for no value'],
  spaces: ['has stray spaces', 'have stray spaces'],
  case: ['differs from a commoner value in case alone', 'differ from a commoner value in case alone'],
  unit: ['has text after the number', 'have text after the number'],
  spelling: ['looks like a typo of a common value', 'look like typos of common values'],
  format: ['breaks the column’s format', 'break the column’s format'],
  outlier: ['lies far from the rest', 'lie far from the rest'],
  repeat: ['shares its key with another row', 'share their keys with other rows'],
  disagreement: ['disagrees with other rows', 'disagree with other rows'],
  blank: ['is blank, unlike other rows', 'are blank, unlike other rows'],
};

function checkFor(
  kind: ProblemKind,
  column: Observed,
  key: Observed | undefined,
  suspects: Found[],
  suspect: Set<string>,
): CheckSpec | null {
  const check = (rule: string, params = {}) =>
    checkSpec.parse({ rule, columns: [column.name], params, severity: 'warning' });
  if (kind === 'blank') return check('notNull');
  if (kind === 'repeat') return check('unique');
  if (key) return check('determinedBy', { field_name: key.name });
  const sound = [...new Set(column.texts)].filter((text) => text !== null && !suspect.has(text));
  if (
    kind === 'outlier' ||
    (kind === 'placeholder' &&
      column.countMismatched === 0 &&
      column.numbers.length > 0 &&
      /\d/.test(suspects[0]!.text))
  ) {
    const numbers = column.numbers.filter((number, row) => !Number.isNaN(number) && !suspect.has(column.texts[row]!));
    const [min, max] = [Math.min(...numbers), Math.max(...numbers)];
    const limit = (value: number) => Number(value.toPrecision(3));
    return /^date/.test(column.type)
      ? null
      : check('between', { min: limit(min < 0 ? 2 * min - max : 0), max: limit(2 * max - min) });
  }
  if (column.type !== 'string') return column.countMismatched > 0 ? check('isType', { type: column.type }) : null;
  if (sound.length <= 50 && sound.length + suspect.size >= column.countDistinct && !column.personalData)
    return check('expectedValues', { list: sound.sort() });
  const format = kind === 'format' && formatOf(column);
  if (format) return check('matchesPattern', { pattern: format.pattern });
  return kind === 'spaces' ? check('cleanse_text') : null;
}

function findingsOf(
  column: Observed,
  key: Observed | undefined,
  found: Found[],
  partial: boolean,
  suspect: Set<string>,
): Finding[] {
  return [...new Set(found.map(({ kind }) => kind))].map((kind) => {
    const own = found.filter((each) => each.kind === kind).sort((a, b) => b.count - a.count);
    const total = (weight: (each: Found) => number) => own.reduce((sum, each) => sum + each.count * weight(each), 0);
    const countCells = total(() => 1);
    return {
      id: JSON.stringify([kind, column.name, key?.name]),
      kind,
      columnIndex: column.index,
      column: column.name,
      keyIndex: key?.index ?? null,
      title: `${counted(countCells, 'cell')} of ${column.name} ${verbs[kind][countCells === 1 ? 0 : 1]}${key ? ` that have the same ${key.name}` : ''}.`,
      confidence: total(({ confidence }) => confidence) / countCells,
      countCells,
      countFixable: total(({ suggestion }) => Number(suggestion !== null)),
      suspects: own.map(({ kind, confidence, meant, ...rest }) => rest),
      countSuspects: own.length,
      partial,
      check: checkFor(kind, column, key, own, suspect),
      dismissed: false,
    };
  });
}

/** Empty cells in a column that is nearly always filled. Those that their groups explain are in findings of their own. */
function rareBlanks(column: Observed, { countRows }: Profile, count: number): Found[] {
  const share = column.countFilled / countRows;
  if (count === 0 || share < 0.94 || countRows < 30) return [];
  return [
    {
      kind: 'blank',
      text: '',
      count,
      confidence: 0.3 + 5 * (share - 0.94),
      reason: `${formatShare(share)} of the column is filled.`,
      suggestion: null,
    },
  ];
}

/** Looks for wrong cells with no rules and no labels. */
export async function findProblems(
  session: Session,
  table: Table,
  profile: Profile,
  progress: Progress,
): Promise<Finding[]> {
  const columns = await observe(session, table, profile, { rows: 20_000, cells: 400_000 });
  let done = 0;
  const alone = await inParallel(columns, 2, async (column) => {
    const { suspects, partial } = await suspectValues(session, table, column);
    const texts = new Set(suspects.map(({ text }) => text));
    for (const found of [await outliersOf(session, table, column), await repeatedKeys(session, table, profile, column)])
      for (const suspect of found) if (!texts.has(suspect.text) && texts.add(suspect.text)) suspects.push(suspect);
    progress((0.8 * ++done) / columns.length);
    return { suspects, partial, texts };
  });
  const isSuspect = ({ index }: Observed, text: string) => alone[index]!.texts.has(text);
  const cleared = await inParallel(columns, 2, (column) =>
    borneOut(session, table, columns, column, undefined, alone[column.index]!.suspects, isSuspect),
  );
  alone.forEach((own, index) => {
    for (const { text } of cleared[index]!) own.texts.delete(text);
    own.suspects = own.suspects.filter(({ text }) => own.texts.has(text));
  });
  const dependencies = await findDependencies(columns, isSuspect, session.signal);
  const findings = await inParallel(columns, 2, async (column) => {
    const { suspects, partial, texts } = alone[column.index]!;
    const dependency = column.overflow ? undefined : dependencies.find((each) => each.column === column);
    const judged = new Set([...texts, ...[...cleared[column.index]!].map(({ text }) => text)]);
    const breaches = dependency ? await breachesOf(session, table, dependency, (text) => judged.has(text)) : [];
    // The row still goes against its group, but it may be the key that is wrong.
    for (const breach of await borneOut(session, table, columns, column, dependency?.key, breaches, isSuspect))
      Object.assign(breach, { suggestion: null, confidence: breach.confidence / 2 });
    const empty = column.countMissing > 0 ? await countEmpty(session, table, column) : 0;
    const explained = breaches.reduce((sum, { text, count }) => sum + (text === '' ? count : 0), 0);
    const blanks = rareBlanks(column, profile, empty);
    // Where the groups explain only some of a column's rare blanks, all of them are one finding.
    const whole = blanks.length > 0 && explained < empty / 2;
    return [
      ...findingsOf(column, undefined, [...suspects, ...(whole ? blanks : [])], partial, texts),
      ...findingsOf(
        column,
        dependency?.key,
        whole ? breaches.filter(({ text }) => text !== '') : breaches,
        false,
        texts,
      ),
    ];
  });
  const weightOf = ({ confidence, countCells }: Finding) => confidence ** 2 * Math.log(2 + countCells);
  return findings.flat().sort((a, b) => weightOf(b) - weightOf(a));
}

async function countEmpty(session: Session, table: Table, { index, reading, countMissing }: Observed): Promise<number> {
  if (reading.plain) return countMissing;
  return (
    await session.one<{ count: number }>(sql`SELECT count(*) AS count FROM ${table.name} WHERE ${cell(index)} IS NULL`)
  ).count;
}
