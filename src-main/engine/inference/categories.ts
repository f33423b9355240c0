import { counted, formatShare } from '@shared/wording';
import { wordsOf } from '../formats/column-name';
import { inParallel } from '../in-parallel';
import { sql } from '../sql/sql';
import { cell } from '../sql/table';
import { isMissing } from '../values/missing';
import { coverageOf } from './series';
import { eachColumn, leastEvidence, type Observed, type Proposal, type Proposer, type Subject } from './subject';

const mostValues = 60;

/** Names and free text are open sets, however few of them one table has. */
const isCategorical = ({ type, name, personalData, maxLength, topValues }: Observed) =>
  (type === 'string' || type === 'boolean') &&
  !personalData &&
  (maxLength ?? 0) <= 80 &&
  !topValues.some(({ value }) => / .* .*\p{Ll}{3}[.!?]$/u.test(String(value))) &&
  !['name', 'title', 'description', 'comment', 'comments', 'note', 'notes', 'author'].includes(
    wordsOf(name).at(-1) ?? '',
  );

interface Tally {
  value: string;
  count: number;
  first: number;
  last: number;
}

const tallies = new WeakMap<Observed, Promise<Tally[]>>();

function tallyOf(column: Observed, { session, table }: Subject): Promise<Tally[]> {
  const tally =
    tallies.get(column) ??
    session.rows<Tally>(sql`
      SELECT ${cell(column.index)} AS value, count(*) AS count, min(rowid) AS first, max(rowid) AS last FROM ${table.name}
      GROUP BY value HAVING NOT ${isMissing(sql`value`, column.reading)} ORDER BY count DESC, value`);
  tallies.set(column, tally);
  return tally;
}

const fold = (value: string) => value.trim().toLowerCase();

/** Proposes from the exact counts of each column that has few values, and no two spellings of one. */
const eachList = (
  level: Proposer['level'],
  propose: (column: Observed, values: Tally[], rowCount: number) => Proposal | undefined,
): Proposer => ({
  level,
  async propose(subject) {
    const few = subject.columns.filter(
      (column) =>
        isCategorical(column) &&
        column.countFilled >= Math.max(2 * leastEvidence, 8 * column.countDistinct) &&
        column.countDistinct <= mostValues,
    );
    const proposals = await inParallel(few, 3, async (column) => {
      const values = await tallyOf(column, subject);
      // One value throughout a small table may be just the part of it that was delivered.
      if (values.length === 1 && column.countFilled < 500) return [];
      if (new Set(values.map(({ value }) => fold(value))).size < values.length) return [];
      return propose(column, values, subject.table.rowCount) ?? [];
    });
    return proposals.flat();
  },
});

/** A value that first turns up among the held-out rows shows that more are to come, as does one that has already gone. */
const isSettled = ({ count, first, last }: Tally, rowCount: number) =>
  count >= 4 && first < 0.6 * rowCount && last >= 0.4 * rowCount;

export const expectedValues = eachList(1, ({ name, countFilled }, values, rowCount) => {
  if (!values.every((value) => isSettled(value, rowCount))) return undefined;
  const reason =
    values.length === 1
      ? `All ${counted(countFilled, 'filled cell')} have this value.`
      : `Its ${values.length} values each occur at least ${counted(values.at(-1)!.count, 'time')}, and the later rows bring no new one.`;
  return {
    spec: { rule: 'expectedValues', columns: [name], params: { list: values.map(({ value }) => value) } },
    reason,
    passRate: 1,
  };
});

/** A list that is open only to rare values. The next delivery may bring about as many as this one did. */
export const knownValues = eachList(5, ({ name, countFilled }, values, rowCount) => {
  const rare = values.reduce((sum, value) => sum + (isSettled(value, rowCount) ? 0 : value.count), 0);
  if (rare === 0 || rare > 0.02 * countFilled) return undefined;
  const coverage = Math.floor(100 * (1 - (rare + 4 * Math.sqrt(rare) + 2) / rowCount)) / 100;
  return {
    spec: { rule: 'expectedValues', columns: [name], params: { list: values.map(({ value }) => value) }, coverage },
    reason: `It has ${values.length} values, and those that come and go fill only ${counted(rare, 'row')}.`,
    passRate: 1,
  };
});

/** The few values that make up most of a column, as cash and card might of a dozen ways to pay. */
export const commonValues = eachColumn(5, (column, { table }) => {
  if (column.type !== 'string' || !isCategorical(column)) return undefined;
  const list: string[] = [];
  let cells = 0;
  for (const { value, count } of column.topValues) {
    list.push(String(value));
    if ((cells += count) >= 0.75 * column.countFilled) break;
  }
  if (cells < 0.75 * column.countFilled || list.length > column.countDistinct / 2) return undefined;
  const passRate = (cells + column.countMissing) / table.rowCount;
  const coverage = coverageOf(
    column.texts.map((text) => text === null || list.includes(text)),
    passRate,
  );
  // Missing cells pass, so the coverage must ask for more than those alone would give.
  if (!coverage || coverage < (column.countMissing + cells / 2) / table.rowCount) return undefined;
  const reason = `${list.length} of its ${counted(column.countDistinct, 'value')} ${list.length === 1 ? 'makes' : 'make'} up ${formatShare(cells / column.countFilled)} of the filled cells.`;
  return { spec: { rule: 'expectedValues', columns: [column.name], params: { list }, coverage }, reason, passRate };
});
