import { counted } from '@shared/wording';
import type { SampledColumn } from '../facts/sample';
import { rounded } from '../facts/series';
import type { DatasetFacts, Proposer } from './proposal';

/** In JSON, a key that only some records have may be in none of the next delivery's. */
const isOptionalKey = ({ countMissing }: SampledColumn, { profile }: DatasetFacts) =>
  profile.import.format === 'json' && countMissing > 0;

/** The empty, nameless column that a delimiter at the end of each line makes. */
const isPadding = ({ name, index, countFilled }: SampledColumn) => countFilled === 0 && name === `column_${index + 1}`;

/** A column that is lost or renamed spoils a delivery, and one that is added does not. */
export const expectedColumns: Proposer = (facts) => {
  const list = facts.columns.flatMap((column) =>
    isOptionalKey(column, facts) || isPadding(column) ? [] : column.name,
  );
  if (list.length === 0 || facts.table.rowCount === 0) return [];
  const reason = `The next delivery should have ${list.length === 1 ? 'this column' : `these ${counted(list.length, 'column')}`}, in any order, and may have more.`;
  return [{ rule: 'expectedSchema', params: { list, allow_other_fields: true }, reason, passRate: 1 }];
};

/** A table may grow without limit, but a delivery of under a tenth of its size has been cut short. */
export const enoughRows: Proposer = ({ table, countSourceRows = table.rowCount }) => {
  if (table.rowCount === 0) return [];
  // One significant digit, so that the limit stays the same while the table grows a little.
  const min = Math.max(1, rounded(countSourceRows / 10, countSourceRows, 'floor', true));
  const reason = `It has ${counted(countSourceRows, 'row')}, so far fewer would mean that some are lost.`;
  return [{ rule: 'rowCount', params: { min }, reason, passRate: 1 }];
};
