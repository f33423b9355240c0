import { counted, formatShare } from '@shared/wording';
import { isNamedAsKey } from '../formats/column-name';
import { coverageOf } from './series';
import { eachColumn, type Observed, type Proposal, type Proposer } from './subject';

export const alwaysFilled = eachColumn(1, (column, { profile }) => {
  // Where other columns have gaps, a few full rows do not show that this one cannot.
  if (column.countMissing > 0 || (column.countFilled < 40 && profile.countMissing > 0 && !isNamedAsKey(column)))
    return undefined;
  return {
    spec: { rule: 'notNull', columns: [column.name] },
    reason: `It is filled in all ${counted(column.countFilled, 'row')}.`,
    passRate: 1,
  };
});

export const mostlyFilled = eachColumn(5, ({ name, countMissing, countFilled, texts }, { table }) => {
  const passRate = countFilled / table.rowCount;
  const coverage =
    countMissing > 0 &&
    coverageOf(
      texts.map((text) => text !== null),
      passRate,
    );
  if (!coverage) return undefined;
  return {
    spec: { rule: 'notNull', columns: [name], coverage },
    reason: `It is filled in ${formatShare(passRate)} of the rows, early and late alike.`,
    passRate,
  };
});

const mostCompared = 40;

/** Two columns that stand in for each other, as a phone and an email do. */
export const eitherFilled: Proposer = {
  level: 1,
  propose({ columns, table: { rowCount } }) {
    const gappy = columns
      .filter(({ countMissing, countFilled }) => countMissing > 0 && countFilled > 0)
      .slice(0, mostCompared);
    const paired = new Set<Observed>();
    const proposals: Proposal[] = [];
    for (const [place, a] of gappy.entries()) {
      for (const b of gappy.slice(place + 1)) {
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
        proposals.push({ spec: { rule: 'anyNotNull', columns: [a.name, b.name] }, reason });
      }
    }
    return proposals;
  },
};
