import { Button } from '@mantine/core';
import { isTime } from '@shared/charts/frame';
import { markerOf } from '@shared/charts/markers';
import { formatPosition } from '@shared/charts/text';
import type { Axis, Clustering, Summary } from '@shared/relations/relations';
import type { RowFilter } from '@shared/rows/rows';
import { counted, formatCount, formatShare } from '@shared/wording';
import { Download } from 'lucide-react';
import { usePalette } from '../charts/usePalette';
import { CellText } from '../components/CellText';
import { CountLink, RowsLink } from '../components/RowsLink';
import { Table } from '../components/Table';
import { Term } from '../components/Term';
import { useDataset } from '../datasets/context';
import { includeClusters } from '../export/draft';
import { changeView } from '../state/views';
import classes from './relations.module.css';

const day = 86_400_000;

function SummaryCell({ summary: { mean, stdDev, min, max }, axis }: { summary: Summary; axis: Axis }) {
  const show = (value: number) => formatPosition(value, axis.type);
  const spread = (by: number) => (isTime(axis) ? `${formatPosition(by / day, 'number')} days` : show(by));
  return (
    <td className="figure">
      {show(mean)} {stdDev !== null && <span className="muted">± {spread(stdDev)}</span>}
      <small className="muted">
        {show(min)} to {show(max)}
      </small>
    </td>
  );
}

export function ClusterTable({ clustering }: { clustering: Clustering }) {
  const { id, profile } = useDataset();
  const palette = usePalette();
  const { clusters, axes, columns, model, count, countLeftOut, sampleSize, inertia } = clustering;
  const leftOut: RowFilter[] = [{ kind: 'incomplete', columns }];
  if (count + countLeftOut < profile.countRows) leftOut.push({ kind: 'span', first: model.first, last: model.last });

  function exportLabels() {
    includeClusters(id);
    changeView(id, { tab: 'export' });
  }

  return (
    <section className={classes.summary} aria-label="Clusters">
      <header>
        <p className="muted">
          {counted(count, 'row')} clustered · <CountLink tone="missing" count={countLeftOut} filter={leftOut} />{' '}
          <Term of="leftOut">left out</Term> · <Term of="inertia">Inertia</Term> {formatPosition(inertia, 'number')}
          {sampleSize !== null && ` · Fitted on a sample of ${formatCount(sampleSize)}, then every row was assigned`}
        </p>
        <Button size="compact-xs" leftSection={<Download />} onClick={exportLabels}>
          Export with a cluster column
        </Button>
      </header>
      <div className={classes.scroller} tabIndex={0}>
        <Table
          label="Clusters"
          headings={[
            { label: <Term of="clusterSummary">Cluster</Term> },
            { label: 'Rows', figure: true },
            { label: 'Share', figure: true },
            ...axes.map(({ name }) => ({ label: <CellText text={name} />, figure: true })),
          ]}
        >
          {clusters.map(({ size, summary }, cluster) => {
            const filter: RowFilter = { kind: 'cluster', model, cluster };
            const { color, outline } = markerOf(cluster, palette);
            return (
              <tr key={cluster}>
                <th scope="row">
                  <RowsLink className={`link ${classes.line}`} filter={filter}>
                    <svg width={10} height={10} aria-hidden>
                      <path d={outline} fill={color} />
                    </svg>
                    Cluster {cluster + 1}
                  </RowsLink>
                </th>
                <td className="figure">
                  <CountLink count={size} filter={filter} />
                </td>
                <td className="figure muted">{formatShare(size / count)}</td>
                {axes.map((axis, index) => (
                  <SummaryCell key={axis.column} summary={summary[index]!} axis={axis} />
                ))}
              </tr>
            );
          })}
        </Table>
      </div>
    </section>
  );
}
