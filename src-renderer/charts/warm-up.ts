import { columnAxis, frame } from '@shared/charts/frame';
import { palettes } from '@shared/charts/palette';
import { init } from './echarts';

const nextTask = () => new Promise((resolve) => setTimeout(resolve));

/** Much of a first chart's time goes to compiling ECharts and loading fonts. This does both in short tasks first. */
export async function warmUp(): Promise<void> {
  const size = { width: 200, height: 200 };
  const axis = columnAxis({ column: 0, name: 'x', type: 'number' }, palettes.light);
  await nextTask();
  const chart = init(document.createElement('canvas'), null, size);
  for (const part of [frame('x', 'x', palettes.light, size), { xAxis: axis, yAxis: axis }]) {
    chart.setOption(part);
    await nextTask();
  }
  chart.dispose();
}
