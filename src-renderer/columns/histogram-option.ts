import { axisLabel } from '@shared/charts/frame';
import type { Palette } from '@shared/charts/palette';
import type { Bin, ColumnType, Variable } from '@shared/columns/profile';
import { counted, formatEdge, formatValue } from '@shared/wording';
import { countAxis } from '../charts/axes';
import { typeTraits } from './column-types';
import { formatBin } from '../wording/bins';

export const plot = { left: 50, right: 48, top: 8, height: 112 };
export const histogramHeight = 156;

export const describeBin = (bin: Bin, type: ColumnType): string =>
  `${formatBin(bin, type)}: ${counted(bin.count, 'row')}`;

/** Where a value lies along the bins: 2.5 is the middle of the third. */
function positionOf(value: number | string, bins: Bin[], type: ColumnType): number {
  // A time with no zone would otherwise be taken as local.
  const inUtc = (iso: string) => (/[T ][\d:.]+$/.test(iso) ? `${iso}Z` : iso);
  const measure = (of: number | string) =>
    typeTraits[type].family === 'time' ? Date.parse(inUtc(String(of))) : Number(of);
  const at = measure(value);
  const index = Math.max(
    0,
    bins.findLastIndex(({ from }) => measure(from) <= at),
  );
  const from = measure(bins[index]!.from);
  const width = measure(bins[index]!.to) - from;
  return index + (width > 0 ? Math.min(1, (at - from) / width) : 0.5);
}

/** Bars over a rug of rare values. The rug's axis counts bins, so that its labels fall on their edges. */
export function histogramOption({ type, rareValues }: Variable, bins: Bin[], palette: Palette) {
  const edges = [...bins.map(({ from }) => from), bins.at(-1)!.to].map((edge) => formatEdge(edge, type));
  const labels = Math.max(...edges.map(({ length }) => length)) > 8 ? 5 : 10;
  const interval = Math.ceil(bins.length / labels);
  const grid = { left: plot.left, right: plot.right, outerBoundsMode: 'none' };
  return {
    grid: [
      { ...grid, top: plot.top, height: plot.height },
      { ...grid, top: plot.top + plot.height, height: 16 },
    ],
    xAxis: [
      {
        type: 'category',
        data: [...bins.keys()],
        axisLabel: { show: false },
        axisLine: { lineStyle: { color: palette.lineStrong } },
      },
      {
        type: 'value',
        gridIndex: 1,
        min: 0,
        max: bins.length,
        interval,
        axisLine: { show: false },
        axisTick: { show: false },
        splitLine: { show: false },
        axisLabel: {
          ...axisLabel(palette),
          margin: 3,
          formatter: (edge: number) => (edge % interval === 0 ? edges[edge] : ''),
        },
      },
    ],
    yAxis: [countAxis(palette), { type: 'value', gridIndex: 1, min: -1, max: 1, show: false }],
    series: [
      {
        type: 'bar',
        data: bins.map(({ count }) => count || null),
        color: palette.chart,
        barCategoryGap: '8%',
        barMinHeight: 2,
        silent: true,
      },
      {
        type: 'scatter',
        xAxisIndex: 1,
        yAxisIndex: 1,
        data: rareValues.map((value) => [positionOf(value, bins, type), 0]),
        color: palette.accent,
        symbol: 'rect',
        symbolSize: [3, 10],
        tooltip: {
          formatter: ({ dataIndex }: { dataIndex: number }) =>
            `Rare value: ${formatValue(rareValues[dataIndex]!, type)}`,
        },
      },
    ],
  };
}
