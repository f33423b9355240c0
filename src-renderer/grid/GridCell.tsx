import type { CellFault } from '@shared/rows';
import { TriangleAlert } from 'lucide-react';
import { memo } from 'react';
import { CellText } from '../components/CellText';
import classes from './grid.module.css';

interface Props {
  /** Given to the one cell that has the cursor. */
  activeId?: string;
  column: number;
  left: number;
  width: number;
  numeric: boolean;
  selected: boolean;
  /** Absent until the cell's page has come. */
  text?: string;
  fault?: CellFault['kind'];
  reason?: string;
}

export const GridCell = memo(function GridCell(props: Props) {
  const { activeId, column, left, width, numeric, selected, text, fault, reason } = props;
  return (
    <div
      id={activeId}
      role="gridcell"
      aria-colindex={column + 2}
      aria-selected={selected}
      className={classes.cell}
      style={{ left, width }}
      data-numeric={numeric || undefined}
      data-fault={fault}
      title={reason || undefined}
    >
      {fault && fault !== 'missing' && <TriangleAlert size={12} />}
      {text === undefined ? <span className={classes.pending} /> : <CellText text={text} />}
      {fault === 'missing' && <span className={classes.missing}>missing</span>}
    </div>
  );
});
