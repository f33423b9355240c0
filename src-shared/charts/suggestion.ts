import type { ClusterSuggestion } from '../relations/relations';
import { counted, formatCount } from '../wording';
import { axisLabel, frame, plotTop, titledAxis, type Size } from './frame';
import type { Palette } from './palette';
import { formatCoefficient, formatPosition } from './text';

const compact = new Intl.NumberFormat('en-US', { notation: 'compact', maximumSignificantDigits: 3 });

/** The silhouette over the elbow, along one axis of K. */
export function suggestionOption(suggestion: ClusterSuggestion, palette: Palette, size: Size) {
  const { suggested, trials, silhouetteSampleSize } = suggestion;
  const height = (size.height - plotTop - 84) / 2;
  const grid = { left: 68, right: 20, height, outerBoundsMode: 'none' };
  const k = {
    ...titledAxis('Clusters (K)', palette),
    type: 'category',
    data: trials.map(({ clusters }) => clusters),
    splitLine: { show: false },
  };
  const measure = (name: string) => ({
    ...titledAxis(name, palette),
    type: 'value',
    nameGap: 40,
    splitNumber: 3,
    axisLabel: { ...axisLabel(palette), formatter: (value: number) => compact.format(value) },
  });
  const describe = ({ clusters, inertia, silhouette }: (typeof trials)[number]) =>
    `${counted(clusters, 'cluster')}${silhouette === null ? '' : `\nSilhouette ${formatCoefficient(silhouette)}`}\nInertia ${formatPosition(inertia, 'number')}`;
  const line = (of: 'silhouette' | 'inertia', axis: number) => ({
    type: 'line',
    xAxisIndex: axis,
    yAxisIndex: axis,
    color: palette.chart,
    symbol: 'circle',
    symbolSize: 8,
    showAllSymbol: true,
    data: trials.map((trial) =>
      trial.clusters === suggested
        ? { value: trial[of], symbol: 'diamond', symbolSize: 15, itemStyle: { color: palette.accent } }
        : trial[of],
    ),
    tooltip: { formatter: ({ dataIndex }: { dataIndex: number }) => describe(trials[dataIndex]!) },
  });
  const sampled = silhouetteSampleSize === null ? '' : `, on a sample of ${formatCount(silhouetteSampleSize)}`;

  return {
    ...frame(`Suggested K: ${suggested}`, `Highest silhouette${sampled}`, palette, size),
    grid: [
      { ...grid, top: plotTop + 4 },
      { ...grid, top: plotTop + height + 34 },
    ],
    xAxis: [
      { ...k, show: false },
      { ...k, gridIndex: 1 },
    ],
    yAxis: [
      { ...measure('Silhouette'), scale: true },
      { ...measure('Inertia'), gridIndex: 1 },
    ],
    series: [line('silhouette', 0), line('inertia', 1)],
  };
}
