import { clustersOption, type Mark } from '@shared/charts/scatter';
import type { Clustering } from '@shared/relations/relations';
import { shorten } from '@shared/wording';
import { useCallback, useState } from 'react';
import type { Definition } from '../charts/Chart';
import { SavableChart } from '../charts/SavableChart';
import { FailureNotice } from '../components/Notice';
import { Select } from '../components/Select';
import { useDataset } from '../datasets/context';
import { useAnswer } from '../state/answers';
import { showRows } from '../state/views';
import { rowsOfMark } from './marks';
import classes from './relations.module.css';

export function ClusterScatter({ clustering }: { clustering: Clustering }) {
  const { id } = useDataset();
  const { axes, model, scatter: first } = clustering;
  const [{ x, y }, setShown] = useState({ x: first.x.column, y: first.y.column });
  const isFirst = x === first.x.column && y === first.y.column;
  const { value, failure, stale, retry } = useAnswer(
    'relations.clusterScatter',
    isFirst ? null : { datasetId: id, model, x, y },
  );
  const scatter = value ?? first;
  const option = useCallback<Definition>(
    (palette, size) => clustersOption({ ...clustering, scatter }, palette, size),
    [clustering, scatter],
  );

  /** Choosing the other axis's column swaps the two. */
  const select = (label: string, column: number, choose: (column: number) => void) => (
    <Select
      className={classes.axis}
      aria-label={`${label} axis`}
      leftSection={label}
      value={String(column)}
      data={axes.map((axis) => ({ value: String(axis.column), label: shorten(axis.name, 60) }))}
      onChange={(value) => choose(Number(value))}
    />
  );

  if (failure)
    return <FailureNotice title="The clusters could not be drawn" message={failure.message} onRetry={retry} />;
  return (
    <div className={classes.chart} aria-busy={stale}>
      <SavableChart
        label="Clusters and their centroids"
        fileName="clusters"
        option={option}
        onPick={(_series, _index, mark) =>
          showRows(id, rowsOfMark(scatter, mark as Mark, [{ kind: 'cluster', model, cluster: (mark as Mark)[4] }]))
        }
      >
        {axes.length > 2 && (
          <>
            {select('X', x, (column) => setShown({ x: column, y: column === y ? x : y }))}
            {select('Y', y, (column) => setShown({ x: column === x ? y : x, y: column }))}
          </>
        )}
      </SavableChart>
    </div>
  );
}
