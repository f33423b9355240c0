import type { Size } from '@shared/charts/frame';
import type { Palette } from '@shared/charts/palette';
import { scatterOption, type Mark } from '@shared/charts/scatter';
import type { PairDetail } from '@shared/relations/relations';
import { useCallback } from 'react';
import { SavableChart } from '../charts/SavableChart';
import { useDataset } from '../datasets/context';
import { showRows } from '../state/views';
import { rowsOfMark } from './marks';

export function PairScatter({ pair, title }: { pair: PairDetail & { kind: 'scatter' }; title: string }) {
  const { id, name } = useDataset();
  const { scatter, count, filters } = pair;
  const option = useCallback(
    (palette: Palette, size: Size) => scatterOption(scatter, count, palette, size),
    [scatter, count],
  );
  return (
    <SavableChart
      label="Scatter plot"
      fileName={`${name} ${title}`}
      option={option}
      onPick={(_series, _index, mark) => showRows(id, rowsOfMark(scatter, mark as Mark, filters))}
    />
  );
}
