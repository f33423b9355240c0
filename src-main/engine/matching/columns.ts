import { matchingLimits, type Matching } from '@shared/matching/matching';
import type { Variable } from '@shared/columns/profile';
import type { ProfiledTable } from '../rows/filters';
import type { Session } from '../sql/session';
import { matches, sql } from '../sql/sql';
import { cell } from '../sql/table';

/** A counter, with or without letters before it, or a UUID or hash. */
const identifierPattern = '\\s*([\\pL#]*[-_ ]?\\d+([-_]\\w+)*|\\{?[0-9a-fA-F-]{16,}\\}?)\\s*';

/** Whether every row has a code of its own. Whole numbers must also lie close together, or they may be measures. */
async function numbersRows(session: Session, table: ProfiledTable, column: number, variable: Variable) {
  const { type, countDistinct, min, max } = variable;
  if (type === 'integer' && countDistinct >= 0.99 * table.rowCount)
    return Number(max) - Number(min) < 10 * table.rowCount;
  if (type !== 'string' || countDistinct < table.rowCount) return false;
  const { all } = await session.one<{ all: boolean }>(
    sql`SELECT bool_and(${matches(cell(column), identifierPattern)}) AS "all" FROM ${table.name}`,
  );
  return all;
}

/** The columns that can say whether two rows are duplicates. Of too many, it keeps those with the most values. */
export async function chooseColumns(
  session: Session,
  table: ProfiledTable,
): Promise<{ columns: number[]; leftOut: Matching['leftOut'] }> {
  const { variables } = table;
  const columns: number[] = [];
  const leftOut: Matching['leftOut'] = [];
  for (const [column, variable] of variables.entries()) {
    if (variable.countDistinct < 2) leftOut.push({ column, reason: 'constant' });
    else if (await numbersRows(session, table, column, variable)) leftOut.push({ column, reason: 'identifier' });
    else columns.push(column);
  }
  columns.sort((a, b) => variables[b]!.countDistinct - variables[a]!.countDistinct);
  for (const column of columns.splice(matchingLimits.columns)) leftOut.push({ column, reason: 'surplus' });
  return { columns: columns.sort((a, b) => a - b), leftOut: leftOut.sort((a, b) => a.column - b.column) };
}
