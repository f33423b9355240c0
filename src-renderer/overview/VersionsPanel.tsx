import type { Version } from '@shared/dataset';
import { counted, formatScore } from '@shared/wording';
import { useCallback } from 'react';
import { axisLabel, countAxis } from '../charts/axes';
import { LazyChart } from '../charts/LazyChart';
import { Panel } from '../components/Panel';
import { useDataset } from '../dataset/context';
import type { Palette } from '../theme/palette';
import { formatMoment } from '../wording/times';

const describe = ({ number, createdAt, countRows, profileScore }: Version) =>
  `Version ${number}, ${formatMoment(createdAt)}\n` +
  `${profileScore === null ? 'No score' : `Score ${formatScore(profileScore)}`}, ${counted(countRows, 'row')}`;

function versionsOption(versions: Version[], current: string, palette: Palette) {
  const grid = { left: 52, right: 8, height: 72, outerBoundsMode: 'none' };
  const names = { type: 'category', data: versions.map(({ number }) => `Version ${number}`) };
  const title = { nameGap: 12, nameTextStyle: { color: palette.muted, fontSize: 11, align: 'right', padding: [0, 8] } };
  const tooltip = { formatter: ({ dataIndex }: { dataIndex: number }) => describe(versions[dataIndex]!) };
  return {
    grid: [
      { ...grid, top: 28 },
      { ...grid, top: 140 },
    ],
    xAxis: [
      { ...names, show: false },
      { ...names, gridIndex: 1, axisLabel: axisLabel(palette), axisLine: { lineStyle: { color: palette.lineStrong } } },
    ],
    yAxis: [
      { ...countAxis(palette), ...title, name: 'Score', scale: true, max: 100, splitNumber: 2 },
      { ...countAxis(palette), ...title, name: 'Rows', gridIndex: 1, splitNumber: 2 },
    ],
    series: [
      {
        type: 'line',
        data: versions.map(({ profileScore }) => profileScore),
        color: palette.good,
        symbol: 'circle',
        symbolSize: 8,
        cursor: 'default',
        tooltip,
      },
      {
        type: 'bar',
        xAxisIndex: 1,
        yAxisIndex: 1,
        data: versions.map(({ id, countRows }) => ({
          value: countRows,
          itemStyle: { color: id === current ? palette.accent : palette.chart },
        })),
        barMaxWidth: 36,
        cursor: 'default',
        tooltip,
      },
    ],
  };
}

export function VersionsPanel() {
  const { versions, version } = useDataset();
  const option = useCallback((palette: Palette) => versionsOption(versions, version.id, palette), [versions, version]);
  return (
    <Panel title="Score and volume by version">
      <div role="img" aria-label={versions.map(describe).join('. ')}>
        <LazyChart height={236} option={option} />
      </div>
    </Panel>
  );
}
