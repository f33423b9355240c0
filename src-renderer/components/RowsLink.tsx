import type { RowFilter } from '@shared/rows';
import { formatCount } from '@shared/wording';
import type { ReactNode } from 'react';
import { useDataset } from '../dataset/context';
import { showRows } from '../state/views';
import { describeFilter } from '../wording/filters';
import classes from './components.module.css';

interface Props {
  /** Without one, every row. */
  filter?: RowFilter;
  tone?: 'missing' | 'mismatched';
}

export function RowsLink({ filter, tone, className, children }: Props & { className?: string; children: ReactNode }) {
  const { id, profile } = useDataset();
  return (
    <button
      type="button"
      className={className ?? classes.rowsLink}
      data-tone={tone}
      title={filter ? `Show rows: ${describeFilter(filter, profile.variables)}` : 'Show all rows'}
      onClick={(event) => {
        event.stopPropagation();
        showRows(id, filter);
      }}
    >
      {children}
    </button>
  );
}

/** A zero has no rows to show, and is greyed so that the eye lands on the rest. */
export function CountLink({ count, ...link }: Props & { count: number }) {
  return count === 0 ? <span className="faint">0</span> : <RowsLink {...link}>{formatCount(count)}</RowsLink>;
}
