import { scatterOption, type Mark } from '@shared/charts/scatter';
import type { PairDetail } from '@shared/relations/relations';
import { useCallback } from 'react';
import type { Definition } from '../charts/Chart';
import { SavableChart } from '../charts/SavableChart';
import { useDataset } from '../datasets/context';
import { showRows } from '../state/views';
import { rowsOfMark } from './marks';

export function PairScatter({ pair, title }: { pair: PairDetail & { kind: 'scatter' }; title: string }) {
  const { id } = useDataset();
  const { scatter, count, filters } = pair;
  const option = useCallback<Definition>(
    (palette, size) => scatterOption(scatter, count, palette, size),
    [scatter, count],
  );
  return (
    <SavableChart
      label="Scatter plot"
      fileName={title}
      option={option}
      onPick={(_series, _index, mark) => showRows(id, rowsOfMark(scatter, mark as Mark, filters))}
    />
  );
}
