import type { PairDetail } from '@shared/relations/relations';
import { shorten } from '@shared/wording';
import { CellText } from '../components/CellText';
import { CountLink } from '../components/RowsLink';
import classes from './relations.module.css';

export function CountsTable({ pair: { x, y, counts, filters } }: { pair: PairDetail & { kind: 'counts' } }) {
  const most = Math.max(1, ...counts.flat());
  return (
    <div className={classes.scroller} tabIndex={0}>
      <table className={`table ${classes.counts}`} aria-label="Counts">
        <thead>
          <tr>
            <td />
            <th colSpan={y.categories.length + 1}>{shorten(y.name, 60)}</th>
          </tr>
          <tr>
            <th>
              <CellText text={x.name} />
            </th>
            {y.categories.map(({ label }, j) => (
              <th key={j} scope="col" className="figure" title={shorten(label, 200)}>
                <CellText text={label} />
              </th>
            ))}
            <th className="figure">Total</th>
          </tr>
        </thead>
        <tbody>
          {x.categories.map((across, i) => (
            <tr key={i}>
              <th scope="row" title={shorten(across.label, 200)}>
                <CellText text={across.label} />
              </th>
              {y.categories.map((down, j) => (
                <td
                  key={j}
                  className="figure"
                  style={{
                    background: `color-mix(in srgb, var(--cramers-v) ${(counts[i]![j]! / most) * 32}%, transparent)`,
                  }}
                >
                  <CountLink count={counts[i]![j]!} filter={[...filters, across.filter, down.filter]} />
                </td>
              ))}
              <td className="figure muted">
                <CountLink count={across.count} filter={[...filters, across.filter]} />
              </td>
            </tr>
          ))}
          <tr className="muted">
            <th scope="row">Total</th>
            {y.categories.map(({ count, filter }, j) => (
              <td key={j} className="figure">
                <CountLink count={count} filter={[...filters, filter]} />
              </td>
            ))}
            <td />
          </tr>
        </tbody>
      </table>
    </div>
  );
}
