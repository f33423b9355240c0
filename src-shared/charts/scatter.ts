import type { Clustering, Scatter } from '../relations/relations';
import { counted, formatCount } from '../wording';
import { columnAxis, frame, plotTop, plotWithin, type Size } from './frame';
import { markerOf } from './markers';
import type { Palette } from './palette';
import { formatPosition, plain } from './text';

/** `row` is 0 where the mark stands for several, and -1 for a centroid. */
export type Mark = [x: number, y: number, count: number, row: number, group: number];

const position = ({ x, y }: Scatter, mark: Mark) =>
  `${plain(x.name)}: ${formatPosition(mark[0], x.type)}\n${plain(y.name)}: ${formatPosition(mark[1], y.type)}`;

const densities = 5;

/** Marks of one size and shade make one series, which ECharts can draw as a single shape. */
function markSeries(scatter: Scatter, styleOf: (group: number) => { name?: string; color: string; symbol: string }) {
  const marks = [
    ...scatter.points.map(([x, y, row, group]): Mark => [x, y, 1, row, group]),
    ...scatter.cells.map(([x, y, count, group]): Mark => [x, y, count, 0, group]),
  ];
  const most = marks.reduce((highest, mark) => Math.max(highest, mark[2]), 2);
  const layers = new Map<number, Mark[]>();
  for (const mark of marks) {
    const key = Math.ceil((Math.log(mark[2]) / Math.log(most)) * (densities - 1)) * 1000 + mark[4];
    if (!layers.has(key)) layers.set(key, []);
    layers.get(key)!.push(mark);
  }
  const smallest = marks.length < 300 ? 8 : marks.length < 2000 ? 6 : 4.5;
  return [...layers]
    .sort(([a], [b]) => a - b)
    .map(([key, data]) => {
      const { name, color, symbol } = styleOf(key % 1000);
      const density = Math.floor(key / 1000);
      const describe = (mark: Mark) =>
        `${mark[3] ? `Row ${formatCount(mark[3])}` : `${counted(mark[2], 'row')} near here`}${name ? ` · ${name}` : ''}`;
      return {
        type: 'scatter',
        name,
        data,
        symbol,
        symbolSize: smallest + density * 0.9,
        large: marks.length > 1000,
        largeThreshold: 1,
        itemStyle: { color, opacity: scatter.cellSize ? 0.4 + density * 0.15 : 0.7 },
        tooltip: { formatter: ({ value }: { value: Mark }) => `${describe(value)}\n${position(scatter, value)}` },
      };
    });
}

const densityNote = ({ cells }: Scatter) => (cells.length > 0 ? ' · Larger, stronger marks stand for more rows' : '');

export function scatterOption(scatter: Scatter, count: number, palette: Palette, size: Size) {
  const title = `${plain(scatter.y.name)} against ${plain(scatter.x.name)}`;
  return {
    ...frame(title, `${counted(count, 'row')}${densityNote(scatter)}`, palette, size),
    grid: plotWithin({ top: plotTop, bottom: 12 }),
    xAxis: columnAxis(scatter.x, palette),
    yAxis: columnAxis(scatter.y, palette),
    series: markSeries(scatter, () => ({ color: palette.accent, symbol: 'circle' })),
  };
}

/** Draws `clustering.scatter`, which may be of any two of its columns. */
export function clustersOption(clustering: Clustering, palette: Palette, size: Size) {
  const { clusters, columns, count, scatter, sampleSize } = clustering;
  const styleOf = (cluster: number) => {
    const { color, symbol } = markerOf(cluster, palette);
    return { name: `Cluster ${cluster + 1}`, color, symbol };
  };
  const centroids = clusters.map(({ centroid, size: rows }, cluster) => {
    const [x, y] = [scatter.x, scatter.y].map(({ column }) => centroid[columns.indexOf(column)]!);
    const value: Mark = [x!, y!, rows, -1, cluster];
    return { value, itemStyle: { borderColor: styleOf(cluster).color } };
  });
  const numbersOnly = clusters.length > 6;
  const legendLines = Math.ceil(((numbersOnly ? 38 : 78) * clusters.length + 110) / (size.width - 32));
  const fitted = sampleSize === null ? '' : `, fitted on a sample of ${formatCount(sampleSize)}`;

  return {
    ...frame(
      `${counted(clusters.length, 'cluster')} by k-means`,
      `${counted(count, 'row')}${fitted}${densityNote(scatter)}`,
      palette,
      size,
    ),
    grid: plotWithin({ top: plotTop, bottom: 12 + legendLines * 20 }),
    xAxis: columnAxis(scatter.x, palette),
    yAxis: columnAxis(scatter.y, palette),
    legend: {
      data: [...clusters.map((_, cluster) => ({ name: styleOf(cluster).name, itemStyle: { opacity: 1 } })), 'Centroid'],
      left: 16,
      right: 16,
      bottom: 10,
      padding: 0,
      itemGap: 9,
      itemWidth: 10,
      itemHeight: 10,
      formatter: (name: string) => (numbersOnly ? name.replace(/^Cluster (?!1$)/, '') : name),
      inactiveColor: palette.lineStrong,
      textStyle: { color: palette.muted, fontSize: 11 },
    },
    series: [
      ...markSeries(scatter, styleOf),
      {
        type: 'scatter',
        name: 'Centroid',
        data: centroids,
        z: 10,
        symbolSize: 20,
        itemStyle: { color: palette.surface, borderColor: palette.text, borderWidth: 2.5, opacity: 1 },
        label: {
          show: true,
          color: palette.text,
          fontSize: 11,
          fontWeight: 600,
          formatter: ({ value }: { value: Mark }) => String(value[4] + 1),
        },
        tooltip: {
          formatter: ({ value }: { value: Mark }) =>
            `Centroid of cluster ${value[4] + 1}, ${counted(value[2], 'row')}\n${position(scatter, value)}`,
        },
      },
    ],
  };
}
