import type { CellFault } from '@shared/rows/rows';
import { CircleX, TriangleAlert } from 'lucide-react';
import { memo } from 'react';
import { CellText } from '../components/CellText';
import classes from './grid.module.css';

/** `failed` is a cell that fails a check, whatever else is wrong with it. */
export type Mark = CellFault['kind'] | 'failed';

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
  mark?: Mark;
  missing?: boolean;
  reason?: string;
}

export const GridCell = memo(function GridCell(props: Props) {
  const { activeId, column, left, width, numeric, selected, text, mark, missing, reason } = props;
  return (
    <div
      id={activeId}
      role="gridcell"
      aria-colindex={column + 2}
      aria-selected={selected}
      className={classes.cell}
      style={{ left, width }}
      data-numeric={numeric || undefined}
      data-fault={mark}
      title={reason || undefined}
    >
      {mark === 'mismatched' && <TriangleAlert size={12} />}
      {mark === 'failed' && <CircleX size={12} />}
      {text === undefined ? <span className={classes.pending} /> : <CellText text={text} />}
      {missing && <span className={classes.missing}>missing</span>}
    </div>
  );
});
