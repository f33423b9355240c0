import type { Analysis } from '@shared/checks/analysis';
import type { RowFilter } from '@shared/rows/rows';
import { formatCount } from '@shared/wording';
import type { ReactNode } from 'react';
import { useDataset } from '../datasets/context';
import { showRows } from '../state/views';
import { describeFilter } from '../rows/filter-wording';
import classes from './components.module.css';

interface Props {
  /** Without one, every row. */
  filter?: RowFilter | RowFilter[];
  /** The run that a filter of failing rows refers to. */
  analysis?: Analysis;
  tone?: 'missing' | 'mismatched';
}

export function RowsLink(props: Props & { className?: string; children: ReactNode }) {
  const { filter = [], analysis, tone, className, children } = props;
  const { id, profile, version } = useDataset();
  if (analysis && analysis.versionId !== version.id)
    return <span title="These rows are in another version">{children}</span>;
  const described = [filter].flat().map((one) => describeFilter(one, profile.variables, analysis));
  return (
    <button
      type="button"
      className={className ?? classes.rowsLink}
      data-tone={tone}
      title={described.length > 0 ? `Show rows: ${described.join(', ')}` : 'Show all rows'}
      onClick={(event) => {
        event.stopPropagation();
        showRows(id, filter, analysis?.id);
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
