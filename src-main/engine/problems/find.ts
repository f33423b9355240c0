import { checkSpec } from '@shared/checks/check';
import type { Finding, ProblemKind } from '@shared/problems/problems';
import { counted, formatShare } from '@shared/wording';
import { sum } from '@shared/sum';
import { sampleColumns, type Facts, type SampledColumn } from '../facts/sample';
import { inParallel } from '../in-parallel';
import type { Progress } from '../sql/session';
import { sql } from '../sql/sql';
import { cell } from '../sql/table';
import { corroborated } from './corroboration';
import { findDependencies, type IsSuspect } from './dependencies';
import type { Detected } from './detector';
import { suspectsIn } from './detectors';
import { checkFor } from './proposals';
import { violationsOf } from './violations';
import { partOf } from '../progress';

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

type ColumnSuspects = Awaited<ReturnType<typeof suspectsIn>> & { column: SampledColumn };

function findingsOf(found: Detected[], { column, suspects, partial }: ColumnSuspects, key?: SampledColumn): Finding[] {
  return [...Map.groupBy(found, ({ kind }) => kind)].map(([kind, own]) => {
    own.sort((a, b) => b.count - a.count);
    const total = (weight: (each: Detected) => number) => sum(own, (each) => each.count * weight(each));
    const countCells = total(() => 1);
    const title = `${counted(countCells, 'cell')} of ${column.name} ${verbs[kind][countCells === 1 ? 0 : 1]}${key ? ` that have the same ${key.name}` : ''}.`;
    const check = checkFor({ kind, title, column, key, example: own[0]!.text, suspects });
    return {
      id: JSON.stringify([kind, column.name, key?.name]),
      kind,
      columnIndex: column.index,
      column: column.name,
      keyIndex: key?.index ?? null,
      title,
      confidence: total(({ confidence }) => confidence) / countCells,
      countCells,
      countFixable: total(({ suggestion }) => Number(suggestion !== null)),
      suspects: own.map(({ kind, confidence, meant, ...rest }) => rest),
      countSuspects: own.length,
      partial: partial && !key,
      check: check ? checkSpec.parse({ columns: [column.name], severity: 'warning', ...check }) : null,
      dismissed: false,
    };
  });
}

/** The empty cells of a column that is nearly always filled. */
async function rareBlanks({ session, table }: Facts, column: SampledColumn): Promise<Detected | undefined> {
  const share = column.countFilled / table.rowCount;
  if (column.countMissing === 0 || share < 0.94 || table.rowCount < 30) return undefined;
  const empty = sql`SELECT count(*) AS count FROM ${table.name} WHERE ${cell(column.index)} IS NULL`;
  const { count } = column.reading.plain ? { count: column.countMissing } : await session.one<{ count: number }>(empty);
  if (count === 0) return undefined;
  const reason = `${formatShare(share)} of the column is filled.`;
  return { kind: 'blank', text: '', count, confidence: 0.3 + 5 * (share - 0.94), reason, suggestion: null };
}

/** Looks for wrong cells with no rules and no labels. */
export async function findProblems(given: Omit<Facts, 'columns'>, progress: Progress): Promise<Finding[]> {
  const facts = { ...given, columns: await sampleColumns(given, { rows: 20_000, cells: 400_000 }) };
  const judge = async (column: SampledColumn) => {
    const found = await suspectsIn(facts, column);
    return { column, ...found, judged: new Set(found.suspects.keys()) };
  };
  const columns = await inParallel(facts.columns, 2, judge, partOf(progress, 0, 0.8));
  const isSuspect: IsSuspect = ({ index }, text) => columns[index]!.suspects.has(text);
  const cleared = await inParallel(columns, 2, (own) =>
    corroborated(facts, own, [...own.suspects.values()], isSuspect),
  );
  for (const [index, { suspects }] of columns.entries()) for (const { text } of cleared[index]!) suspects.delete(text);

  const dependencies = await findDependencies(facts, isSuspect);
  const findings = await inParallel(columns, 2, async (own) => {
    const dependency = dependencies.find(({ column }) => column === own.column && !column.overflow);
    const violations = dependency ? await violationsOf(facts, dependency, (text) => own.judged.has(text)) : [];
    // Such a row still violates the dependency, but it may be the key that is wrong.
    for (const violation of await corroborated(facts, dependency ?? own, violations, isSuspect))
      Object.assign(violation, { suggestion: null, confidence: violation.confidence / 2 });
    const blanks = await rareBlanks(facts, own.column);
    const explained = sum(violations, ({ text, count }) => (text === '' ? count : 0));
    // Where the dependency explains under half of a column's rare blanks, all of them are one finding.
    const together = blanks && explained < blanks.count / 2 ? [blanks] : [];
    const keyed = violations.filter(({ text }) => text !== '' || together.length === 0);
    return [...findingsOf([...own.suspects.values(), ...together], own), ...findingsOf(keyed, own, dependency?.key)];
  });
  const weightOf = ({ confidence, countCells }: Finding) => confidence ** 2 * Math.log(2 + countCells);
  return findings.flat().sort((a, b) => weightOf(b) - weightOf(a));
}
