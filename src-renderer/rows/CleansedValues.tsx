import type { Analysis } from '@shared/checks/analysis';
import { foundIn, type Found } from '../checks/results';
import { useCleansed } from '../checks/useCleansed';
import { CellText } from '../components/CellText';
import { Badge } from '../components/Labels';

interface Place {
  row: number;
  column: number;
}

/** What each check that cleanses a cell's column makes of it. */
export function CleansedValues({ analysis, ...place }: Place & { analysis: Analysis }) {
  return foundIn(analysis)
    .filter(({ result }) => result.outputs.some(({ replaces }) => replaces === place.column))
    .map((found) => <CleansedValue key={found.index} found={found} {...place} />);
}

function CleansedValue({ found, row, column }: Place & { found: Found }) {
  const cleansed = useCleansed(found, { kind: 'rows', rows: [row] }, 1).find((cell) => cell.column === column);
  return (
    cleansed && (
      <>
        <Badge title={found.result.title}>Cleansed</Badge>
        <CellText text={cleansed.after} />
      </>
    )
  );
}
