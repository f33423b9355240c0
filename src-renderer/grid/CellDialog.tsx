import { Modal } from '@mantine/core';
import { formatCount } from '@shared/wording';
import { useMemo, useState } from 'react';
import { LinkButton } from '../components/LinkButton';
import classes from './grid.module.css';
import type { Mark } from './GridCell';
import type { LoadedCell } from './pages';

export interface InspectedCell extends LoadedCell {
  /** The column's name. */
  name: string;
  column: number;
  reasons: string[];
  mark?: Mark;
}

/** Laying out megabytes of text at once would hold up the window. */
const part = /[^]{1,50000}/gu;

export function CellDialog({ cell, onClose }: { cell: InspectedCell; onClose: () => void }) {
  const parts = useMemo(() => cell.text.match(part) ?? [], [cell.text]);
  const [length, setLength] = useState(1);
  return (
    <Modal opened size="lg" title={`Row ${formatCount(cell.row)}, ${cell.name}`} returnFocus={false} onClose={onClose}>
      {cell.reasons.map((reason) => (
        <p key={reason} className={classes.reason} data-fault={cell.mark}>
          {reason}
        </p>
      ))}
      <pre className={`code inset wrap ${classes.whole}`} tabIndex={0} data-autofocus>
        {parts.length === 0 ? <i className="muted">The cell is empty.</i> : parts.slice(0, length).join('')}
      </pre>
      {length < parts.length && <LinkButton onClick={() => setLength(length * 2)}>Show more of it</LinkButton>}
    </Modal>
  );
}
