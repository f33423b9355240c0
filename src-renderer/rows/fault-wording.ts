import type { Analysis } from '@shared/checks/analysis';
import { dateOrders, type Variable } from '@shared/columns/profile';
import type { CellFault, PageRow } from '@shared/rows/rows';
import { quoted } from '@shared/wording';
import { typeTraits } from '../columns/column-types';

function manner({ reading: { dateOrder, decimalMark, currency } }: Variable): string {
  if (dateOrder) return `, read ${dateOrders[dateOrder].toLowerCase()}`;
  if (currency) return `, as an amount in ${currency}`;
  return decimalMark === ',' ? ', read with a decimal comma' : '';
}

export function explainFault(fault: CellFault, text: string, variable: Variable): string {
  switch (fault.kind) {
    case 'missing':
      return text.trim() === '' ? 'Missing: the cell is blank.' : `Missing: ${quoted(text)} stands for no value.`;
    case 'mismatched':
      return `Mismatched: this is not ${typeTraits[variable.type].noun}${manner(variable)}.`;
  }
}

/** Why a row fails, or its cell in one column. A check that names no column blames every cell. */
export function explainFailures(failures: PageRow['failures'], analysis?: Analysis, column?: number): string[] {
  return failures.flatMap(({ check, outcome }) => {
    const result = analysis?.checks[check];
    if (!result) return [];
    if (column !== undefined && result.columnIndexes.length > 0 && !result.columnIndexes.includes(column)) return [];
    return `Fails “${result.title}”: ${result.outcomes[outcome]?.reason}`;
  });
}
