import { useComputedColorScheme } from '@mantine/core';
import { BarChart, LineChart, ScatterChart } from 'echarts/charts';
import { GridComponent, TooltipComponent } from 'echarts/components';
import { init, use as register, type EChartsCoreOption, type EChartsType } from 'echarts/core';
import { SVGRenderer } from 'echarts/renderers';
import { useEffect, useEffectEvent, useRef } from 'react';
import { palettes, type Palette } from '@shared/charts/palette';
import { fontFamily } from '@shared/charts/frame';

register([BarChart, LineChart, ScatterChart, GridComponent, TooltipComponent, SVGRenderer]);

export interface ChartProps {
  height: number;
  /** Keep it the same from one render to the next: a new function redraws the chart. */
  option: (palette: Palette) => EChartsCoreOption;
  onPick?: (series: number, index: number) => void;
}

export default function Chart({ height, option, onPick }: ChartProps) {
  const element = useRef<HTMLDivElement>(null);
  const chart = useRef<EChartsType>(null);
  const palette = palettes[useComputedColorScheme('light', { getInitialValueInEffect: false })];
  const pick = useEffectEvent((series: number, index: number) => onPick?.(series, index));

  useEffect(() => {
    const instance = init(element.current, null, { renderer: 'svg' });
    instance.on('click', ({ seriesIndex = 0, dataIndex }) => pick(seriesIndex, dataIndex));
    const observer = new ResizeObserver(() => instance.resize());
    observer.observe(element.current!);
    chart.current = instance;
    return () => {
      observer.disconnect();
      instance.dispose();
    };
  }, []);

  useEffect(() => {
    const tooltip = {
      // In the default mode, what a formatter returns is taken as HTML.
      renderMode: 'richText',
      confine: true,
      backgroundColor: palette.surface,
      borderColor: palette.lineStrong,
      padding: [6, 8],
      textStyle: { color: palette.text, fontFamily, fontSize: 12, lineHeight: 17 },
    };
    chart.current?.setOption({ animation: false, textStyle: { fontFamily }, ...option(palette), tooltip }, true);
  }, [option, palette]);

  return <div ref={element} style={{ height, overflow: 'hidden' }} />;
}
