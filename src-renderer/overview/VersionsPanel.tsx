import { axisLabel } from '@shared/charts/frame';
import type { Palette } from '@shared/charts/palette';
import type { Version } from '@shared/datasets/dataset';
import { labelOf } from '@shared/checks/verdict';
import { counted, formatScore } from '@shared/wording';
import { useCallback } from 'react';
import { countAxis } from '../charts/axes';
import { LazyChart } from '../charts/LazyChart';
import { Panel } from '../components/Panel';
import { useDataset } from '../datasets/context';
import { formatMoment } from '../wording/times';

function describe({ number, createdAt, countRows, profileScore, analysis }: Version): string {
  const own = profileScore === null ? 'No score' : `Score ${formatScore(profileScore)}`;
  const scores =
    !analysis || analysis.dqScore === null
      ? own
      : `Score ${formatScore(analysis.dqScore)} by checks (${analysis.countChecks.failed} failed)\n${own} by profile`;
  const verdict = analysis ? `${labelOf(analysis.verdict)}\n` : '';
  return `Version ${number}, ${formatMoment(createdAt)}\n${verdict}${scores}, ${counted(countRows, 'row')}`;
}

const hasChecks = (versions: Version[]) => versions.some(({ analysis }) => typeof analysis?.dqScore === 'number');

function versionsOption(versions: Version[], current: string, palette: Palette) {
  const grid = { left: 52, right: 8, height: 72, outerBoundsMode: 'none' };
  const names = { type: 'category', data: versions.map(({ number }) => `Version ${number}`) };
  const title = { nameGap: 12, nameTextStyle: { color: palette.muted, fontSize: 11, align: 'right', padding: [0, 8] } };
  const tooltip = { formatter: ({ dataIndex }: { dataIndex: number }) => describe(versions[dataIndex]!) };
  const line = { type: 'line', symbol: 'circle', symbolSize: 8, cursor: 'default', tooltip };
  const checked = hasChecks(versions);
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
      // The two scores measure different things, so no line joins one to the other.
      {
        ...line,
        data: versions.map(({ profileScore }) => profileScore),
        color: checked ? palette.ranked : palette.accent,
        lineStyle: { type: checked ? 'dashed' : 'solid' },
      },
      { ...line, data: versions.map(({ analysis }) => analysis?.dqScore ?? null), color: palette.accent },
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
    <Panel
      title="Score and volume by version"
      action={hasChecks(versions) && <span className="muted">Solid by checks, dashed by profile</span>}
    >
      <div role="img" aria-label={versions.map(describe).join('. ')}>
        <LazyChart height={236} option={option} />
      </div>
    </Panel>
  );
}
