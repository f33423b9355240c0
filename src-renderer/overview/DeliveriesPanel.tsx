import { axisLabel } from '@shared/charts/frame';
import type { Palette } from '@shared/charts/palette';
import { labelOf } from '@shared/checks/verdict';
import { counted, formatCount, formatScore } from '@shared/wording';
import { useCallback, useMemo } from 'react';
import { countAxis } from '../charts/axes';
import { LazyChart } from '../charts/LazyChart';
import { Panel } from '../components/Panel';
import { useDataset } from '../datasets/context';
import { deliveriesOf, type Delivery } from '../datasets/deliveries';
import { formatMoment } from '../wording/times';

function describe({ number, imported, result }: Delivery): string {
  const { profileScore, analysis } = result;
  const own = profileScore === null ? 'No score' : `Score ${formatScore(profileScore)}`;
  const scores =
    !analysis || analysis.dqScore === null
      ? own
      : `Score ${formatScore(analysis.dqScore)} by checks (${analysis.countChecks.failed} failed)\n${own} by profile`;
  const verdict = analysis ? `${labelOf(analysis.verdict)}\n` : '';
  const stepped = result.stepId ? ` delivered, ${formatCount(result.countRows)} after the steps` : '';
  return `Delivery ${number}, ${formatMoment(imported.createdAt)}\n${verdict}${scores}\n${counted(imported.countRows, 'row')}${stepped}`;
}

const hasChecks = (deliveries: Delivery[]) =>
  deliveries.some(({ result }) => typeof result.analysis?.dqScore === 'number');

function optionOf(deliveries: Delivery[], current: string, palette: Palette) {
  const versions = deliveries.map(({ result }) => result);
  const grid = { left: 52, right: 8, height: 72, outerBoundsMode: 'none' };
  const names = { type: 'category', data: deliveries.map(({ number }) => `Delivery ${number}`) };
  const title = { nameGap: 12, nameTextStyle: { color: palette.muted, fontSize: 11, align: 'right', padding: [0, 8] } };
  const tooltip = { formatter: ({ dataIndex }: { dataIndex: number }) => describe(deliveries[dataIndex]!) };
  const line = { type: 'line', symbol: 'circle', symbolSize: 8, cursor: 'default', tooltip };
  const checked = hasChecks(deliveries);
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

/** One point for each delivery, as its steps left it. */
export function DeliveriesPanel() {
  const dataset = useDataset();
  const deliveries = useMemo(() => deliveriesOf(dataset), [dataset]);
  const current = dataset.version.id;
  const option = useCallback((palette: Palette) => optionOf(deliveries, current, palette), [deliveries, current]);
  if (deliveries.length === 1) return null;
  return (
    <Panel
      title="Score and volume by delivery"
      action={hasChecks(deliveries) && <span className="muted">Solid by checks, dashed by profile</span>}
    >
      <div role="img" aria-label={deliveries.map(describe).join('. ')}>
        <LazyChart height={236} option={option} />
      </div>
    </Panel>
  );
}
