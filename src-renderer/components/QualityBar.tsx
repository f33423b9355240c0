import type { Variable } from '@shared/columns/profile';
import type { RowFilter } from '@shared/rows/rows';
import { formatCount, formatShare } from '@shared/wording';
import classes from './components.module.css';

/** Its parts are out of the tab order, because the counts and filters beside it lead to the same rows. */
export function QualityBar(props: { variable: Variable; column: number; onPick: (filter: RowFilter) => void }) {
  const { variable, column, onPick } = props;
  const parts = [
    ['valid', variable.countValid],
    ['mismatched', variable.countMismatched],
    ['missing', variable.countMissing],
  ] as const;
  const rows = variable.countValid + variable.countMismatched + variable.countMissing;
  return (
    <div className={classes.quality}>
      {parts
        .filter(([, count]) => count > 0)
        .map(([kind, count]) => (
          <button
            key={kind}
            type="button"
            tabIndex={-1}
            data-kind={kind}
            style={{ flexGrow: count }}
            title={`${formatCount(count)} ${kind} (${formatShare(count / rows)})`}
            onClick={(event) => {
              event.stopPropagation();
              onPick({ kind, column });
            }}
          />
        ))}
    </div>
  );
}
