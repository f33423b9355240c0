import { counted, formatShare } from '@shared/wording';
import { isNamedAsKey } from '../facts/names';
import type { SampledColumn } from '../facts/sample';
import { coverageOf } from '../facts/series';
import { eachColumn, type Proposal, type Proposer } from './proposal';

export const alwaysFilled = eachColumn((column, { profile }) => {
  // Where other columns have gaps, a few full rows do not show that this one cannot.
  if (column.countMissing > 0 || (column.countFilled < 40 && profile.countMissing > 0 && !isNamedAsKey(column)))
    return undefined;
  const reason = `It is filled in all ${counted(column.countFilled, 'row')}.`;
  return { rule: 'notNull', reason, passRate: 1 };
});

export const mostlyFilled = eachColumn(({ countMissing, countFilled, texts }, { table }) => {
  const passRate = countFilled / table.rowCount;
  const coverage = countMissing > 0 && coverageOf(texts, (text) => text !== null, passRate);
  const reason = `It is filled in ${formatShare(passRate)} of the rows, early and late alike.`;
  return coverage ? { rule: 'notNull', coverage, reason, passRate } : undefined;
});

const mostCompared = 40;

/** Two columns that stand in for each other, as a phone and an email do. */
export const eitherFilled: Proposer = ({ columns, table: { rowCount } }) => {
  const incomplete = columns
    .filter(({ countMissing, countFilled }) => countMissing > 0 && countFilled > 0)
    .slice(0, mostCompared);
  const paired = new Set<SampledColumn>();
  const proposals: Proposal[] = [];
  for (const [place, a] of incomplete.entries()) {
    for (const b of incomplete.slice(place + 1)) {
      const byChance = Math.round((a.countMissing * b.countMissing) / rowCount);
      if (
        paired.has(a) ||
        paired.has(b) ||
        byChance < 10 ||
        a.texts.some((text, row) => text === null && b.texts[row] === null)
      )
        continue;
      paired.add(a).add(b);
      const reason = `Each is sometimes missing, but never both, which chance alone would give in ${counted(byChance, 'row')}.`;
      proposals.push({ rule: 'anyNotNull', columns: [a.name, b.name], reason });
    }
  }
  return proposals;
};
