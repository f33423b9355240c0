import { counted, formatShare } from '@shared/wording';
import { sum } from '@shared/sum';
import type { SampledColumn } from '../facts/sample';
import { coverageOf } from '../facts/series';
import { commonest, type ValueCount } from '../facts/value-counts';
import { inParallel } from '../in-parallel';
import { eachColumn, leastEvidence, type Propose, type Proposer } from './proposal';

const mostValues = 60;

/** A check's list shows its values, so personal data gets none. */
const mayBeListed = ({ role, personalData }: SampledColumn) => role === 'category' && !personalData;

const known = new WeakMap<SampledColumn, Promise<ValueCount[]>>();

/** Proposes a list of values for each column that has few, and no two spellings of one. */
const eachList =
  (propose: Propose<[column: SampledColumn, values: ValueCount[], rowCount: number]>): Proposer =>
  async (facts) => {
    const few = facts.columns.filter(
      (column) =>
        mayBeListed(column) &&
        column.countFilled >= Math.max(2 * leastEvidence, 8 * column.countDistinct) &&
        column.countDistinct <= mostValues,
    );
    const proposals = await inParallel(few, 3, async (column) => {
      const counts = await known.getOrInsertComputed(column, () => commonest(facts, column, facts.table.rowCount));
      const values = counts.filter(({ state }) => state !== 'missing');
      const list = values.sort((a, b) => b.count - a.count || (a.text < b.text ? -1 : 1)).map(({ text }) => text);
      // One value throughout a small table may be just the part of it that was delivered.
      if (list.length === 1 && column.countFilled < 500) return [];
      if (new Set(list.map((text) => text.trim().toLowerCase())).size < list.length) return [];
      const proposal = propose(column, values, facts.table.rowCount);
      return proposal ? { columns: [column.name], params: { list }, passRate: 1, ...proposal } : [];
    });
    return proposals.flat();
  };

/** It occurs both early and late in the table. If values come or go within one delivery, the list is still changing. */
const isSettled = ({ count, first, last }: ValueCount, rowCount: number) =>
  count >= 4 && first < 0.6 * rowCount && last >= 0.4 * rowCount;

export const expectedValues = eachList(({ countFilled }, values, rowCount) => {
  if (!values.every((value) => isSettled(value, rowCount))) return undefined;
  const reason =
    values.length === 1
      ? `All ${counted(countFilled, 'filled cell')} have this value.`
      : `Its ${values.length} values each occur at least ${counted(values.at(-1)!.count, 'time')}, and the later rows bring no new one.`;
  return { rule: 'expectedValues', reason };
});

/** A list that is open only to rare values. The next delivery may bring about as many as this one did. */
export const knownValues = eachList(({ countFilled }, values, rowCount) => {
  const rare = sum(values, (value) => (isSettled(value, rowCount) ? 0 : value.count));
  if (rare === 0 || rare > 0.02 * countFilled) return undefined;
  const coverage = Math.floor(100 * (1 - (rare + 4 * Math.sqrt(rare) + 2) / rowCount)) / 100;
  const reason = `It has ${values.length} values, and those that come and go fill only ${counted(rare, 'row')}.`;
  return { rule: 'expectedValues', coverage, reason };
});

/** The few values that make up most of a column, as cash and card might of a dozen ways to pay. */
export const commonValues = eachColumn((column, { table }) => {
  if (column.type !== 'string' || !mayBeListed(column)) return undefined;
  const list: string[] = [];
  let cells = 0;
  for (const { value, count } of column.topValues) {
    list.push(String(value));
    if ((cells += count) >= 0.75 * column.countFilled) break;
  }
  if (cells < 0.75 * column.countFilled || list.length > column.countDistinct / 2) return undefined;
  const passRate = (cells + column.countMissing) / table.rowCount;
  const coverage = coverageOf(column.texts, (text) => text === null || list.includes(text), passRate);
  // Missing cells pass, so the coverage must ask for more than those alone would give.
  if (!coverage || coverage < (column.countMissing + cells / 2) / table.rowCount) return undefined;
  const reason = `${list.length} of its ${counted(column.countDistinct, 'value')} ${list.length === 1 ? 'makes' : 'make'} up ${formatShare(cells / column.countFilled)} of the filled cells.`;
  return { rule: 'expectedValues', params: { list }, coverage, reason, passRate };
});
