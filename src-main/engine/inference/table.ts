import { counted } from '@shared/wording';
import { rounded } from './series';
import type { Observed, Proposer, Subject } from './subject';

/** In JSON, a key that only some records have may be in none of the next delivery's. */
const isOptionalKey = ({ countMissing }: Observed, { profile }: Subject) =>
  profile.import.format === 'json' && countMissing > 0;

/** It comes of a delimiter at the end of each line. */
const isPadding = ({ name, index, countFilled }: Observed) => countFilled === 0 && name === `column_${index + 1}`;

/** A column that is lost or renamed spoils a delivery, and one that is added does not. */
export const expectedColumns: Proposer = {
  level: 1,
  propose(subject) {
    const list = subject.columns.flatMap((column) =>
      isOptionalKey(column, subject) || isPadding(column) ? [] : column.name,
    );
    if (list.length === 0 || subject.table.rowCount === 0) return [];
    return [
      {
        spec: { rule: 'expectedSchema', params: { list, allow_other_fields: true } },
        reason: `The next delivery should have ${list.length === 1 ? 'this column' : `these ${counted(list.length, 'column')}`}, in any order, and may have more.`,
        passRate: 1,
      },
    ];
  },
};

/** A table may grow without limit, but a delivery of under a tenth of its size has been cut short. */
export const enoughRows: Proposer = {
  level: 1,
  propose({ table, countSourceRows = table.rowCount }) {
    if (table.rowCount === 0) return [];
    // One significant digit, so that the limit stays the same while the table grows a little.
    const min = Math.max(1, rounded(countSourceRows / 10, countSourceRows, 'floor', true));
    return [
      {
        spec: { rule: 'rowCount', params: { min } },
        reason: `It has ${counted(countSourceRows, 'row')}, so far fewer would mean that some are lost.`,
        passRate: 1,
      },
    ];
  },
};
