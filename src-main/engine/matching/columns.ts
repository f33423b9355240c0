import { matchingLimits, type Matching } from '@shared/matching/matching';
import { labelsEachRow } from '../facts/columns';
import type { ProfiledTable } from '../rows/filters';

/** The columns that can say whether two rows are duplicates. Of too many, it keeps those with the most values. */
export function chooseColumns({
  variables,
  rowCount,
}: ProfiledTable): { columns: number[] } & Pick<Matching, 'leftOut'> {
  const columns: number[] = [];
  const leftOut: Matching['leftOut'] = [];
  for (const [column, variable] of variables.entries()) {
    if (variable.countDistinct < 2) leftOut.push({ column, reason: 'constant' });
    else if (labelsEachRow(variable, rowCount)) leftOut.push({ column, reason: 'identifier' });
    else columns.push(column);
  }
  columns.sort((a, b) => variables[b]!.countDistinct - variables[a]!.countDistinct);
  for (const column of columns.splice(matchingLimits.columns)) leftOut.push({ column, reason: 'surplus' });
  return { columns: columns.sort((a, b) => a - b), leftOut: leftOut.sort((a, b) => a.column - b.column) };
}
