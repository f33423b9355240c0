import { counted, formatCount } from '@shared/wording';
import { hasNoRepeats } from '../facts/columns';
import type { SampledColumn } from '../facts/sample';
import { leastEvidence, type Proposer } from './proposal';

/** Values may all differ by chance, as amounts and times do. These are meant to. Foreign keys are free to repeat. */
const isMeantToDiffer = (column: SampledColumn) =>
  column.role === 'key' ||
  column.isRunningNumber ||
  (column.index === 0 && column.type === 'integer' && column.trend > 0.999) ||
  (/^(uuid|ssn)$/.test(column.semanticType ?? '') && hasNoRepeats(column));

export const uniqueKeys: Proposer = ({ columns, table: { rowCount } }) =>
  columns
    .filter(({ countFilled, countUnique }) => countFilled >= leastEvidence && countUnique >= 0.98 * countFilled)
    .filter(isMeantToDiffer)
    .map(({ name, countFilled, countUnique }) => {
      const repeated = countFilled - countUnique;
      const passRate = 1 - repeated / rowCount;
      const coverage = repeated === 0 ? 1 : Math.floor(100 * (1 - (3 * repeated + 6) / rowCount)) / 100;
      const reason =
        repeated === 0
          ? `It looks like a key, and its ${counted(countFilled, 'value')} all differ.`
          : `It looks like a key, though ${formatCount(repeated)} of its ${counted(countFilled, 'row')} share a value.`;
      return { rule: 'unique', columns: [name], coverage, reason, passRate };
    });
