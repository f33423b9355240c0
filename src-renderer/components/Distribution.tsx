import type { Variable } from '@shared/columns/profile';
import type { RowFilter } from '@shared/rows/rows';
import { counted, formatValue, shorten } from '@shared/wording';
import { formatBin } from '../wording/bins';
import classes from './components.module.css';

const height = 22;
const slot = 10;
const fewestSlots = 10;

function barsOf({ histogram, topValues, type }: Variable, column: number) {
  const bar = (label: string, count: number, filter: RowFilter) => ({ label, count, filter });
  return histogram?.length
    ? histogram.map((bin, index) => bar(formatBin(bin, type), bin.count, { kind: 'bin', column, index }))
    : topValues.map(({ value, count }) =>
        bar(shorten(formatValue(value, type), 80), count, { kind: 'equals', column, value }),
      );
}

/** A column's histogram, or else its top values, as a sparkline. */
export function Distribution(props: { variable: Variable; column: number; onPick: (filter: RowFilter) => void }) {
  const { variable, column, onPick } = props;
  const bars = barsOf(variable, column);
  const tallest = Math.max(0, ...bars.map(({ count }) => count));
  if (tallest === 0) return <span className={classes.noDistribution}>No values</span>;
  if (!variable.histogram && tallest === 1) return <span className={classes.noDistribution}>All different</span>;

  // Top values under 5% of the column get short bars, or a column of identifiers would look like ten categories.
  const fullHeight = variable.histogram ? tallest : Math.max(tallest, variable.countValid / 20);

  return (
    <svg
      data-ranked={!variable.histogram || undefined}
      className={classes.distribution}
      viewBox={`0 0 ${Math.max(bars.length, fewestSlots) * slot} ${height}`}
      preserveAspectRatio="none"
      role="img"
      aria-label={`${variable.histogram ? 'Histogram' : 'Top values'} of ${variable.name}`}
    >
      {bars.map(({ label, count, filter }, index) => {
        if (count === 0) return null;
        const size = Math.max(1.5, (count / fullHeight) * height);
        return (
          <g
            key={index}
            onClick={(event) => {
              event.stopPropagation();
              onPick(filter);
            }}
          >
            <title>{`${label}: ${counted(count, 'row')}`}</title>
            <rect x={index * slot} width={slot} height={height} fill="transparent" />
            <rect x={index * slot} y={height - size} width={slot - 1.5} height={size} />
          </g>
        );
      })}
    </svg>
  );
}
