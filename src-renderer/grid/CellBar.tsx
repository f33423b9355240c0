import { Button } from '@mantine/core';
import { counted, formatCount } from '@shared/wording';
import type { ReactNode } from 'react';
import { CellText } from '../components/CellText';
import type { InspectedCell } from './CellDialog';
import classes from './grid.module.css';
import { lengthOf, type Block } from './selection';

interface Props {
  cell?: InspectedCell;
  block: Block | null;
  renderNote: (cell: InspectedCell) => ReactNode;
  onOpen: () => void;
  onCopy: () => void;
}

/** Under the grid: what is selected, and what is wrong with it. */
export function CellBar({ cell, block, renderNote, onOpen, onCopy }: Props) {
  const rows = block ? lengthOf(block.rows) : 0;
  const columns = block ? lengthOf(block.columns) : 0;
  const single = rows * columns === 1 ? cell : undefined;
  return (
    <div className={classes.bar} role="group" aria-label="Selection">
      {!block && <span className="muted">Select cells to copy them. Enter or a double click shows a whole cell.</span>}
      {block && !single && `${counted(rows, 'row')} × ${counted(columns, 'column')} selected`}
      {single && (
        <>
          <span className={`muted truncate ${classes.address}`}>
            Row {formatCount(single.row)}, {single.name}
          </span>
          <CellText text={single.text} />
          {renderNote(single)}
          <span className={`truncate ${classes.reason}`} data-fault={single.mark} title={single.reasons.join(' ')}>
            {single.reasons.join(' ')}
          </span>
        </>
      )}
      <span className={classes.actions}>
        {single && (
          <Button size="compact-xs" onClick={onOpen}>
            Show whole cell
          </Button>
        )}
        {block && (
          <Button size="compact-xs" onClick={onCopy}>
            Copy
          </Button>
        )}
      </span>
    </div>
  );
}
