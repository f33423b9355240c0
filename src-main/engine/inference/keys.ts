import { counted, formatCount } from '@shared/wording';
import { isNamedAsKey } from '../formats/column-name';
import { hasNoRepeats, isSerial } from './roles';
import { leastEvidence, type Observed, type Proposer } from './subject';

/** Values may all differ by chance, as amounts and times do. These are meant to. */
function isMeantAsKey(column: Observed): boolean {
  if (column.type !== 'integer' && column.type !== 'string') return false;
  const coded =
    column.type === 'string' &&
    column.patterns.length <= 3 &&
    /^[^a ]*9[^a ]*$/.test(column.patterns[0]?.pattern ?? '');
  return isNamedAsKey(column) || isSerial(column) || (column.index === 0 && (coded || column.trend > 0.999));
}

export const uniqueKeys: Proposer = {
  level: 2,
  propose({ columns, table: { rowCount } }) {
    const nearlyUnique = columns.filter(
      ({ countFilled, countUnique }) => countFilled >= leastEvidence && countUnique >= 0.98 * countFilled,
    );
    // After a table's own key, other identifiers point elsewhere, and are free to repeat.
    const own = nearlyUnique.find((column) => column.countMissing < rowCount / 10 && isMeantAsKey(column));
    const personal = nearlyUnique.filter(
      (column) => /^(uuid|ssn)$/.test(column.semanticType ?? '') && hasNoRepeats(column),
    );
    return [...new Set([...(own ? [own] : []), ...personal])].map(({ name, countFilled, countUnique }) => {
      const repeated = countFilled - countUnique;
      const passRate = 1 - repeated / rowCount;
      const coverage = repeated === 0 ? 1 : Math.floor(100 * (1 - (3 * repeated + 6) / rowCount)) / 100;
      const reason =
        repeated === 0
          ? `It looks like a key, and its ${counted(countFilled, 'value')} all differ.`
          : `It looks like a key, though ${formatCount(repeated)} of its ${counted(countFilled, 'row')} share a value.`;
      return { spec: { rule: 'unique', columns: [name], coverage }, reason, passRate };
    });
  },
};
