import { useElementSize } from '@mantine/hooks';
import { fontFamily, type Size } from '@shared/charts/frame';
import type { Palette } from '@shared/charts/palette';
import type { EChartsCoreOption, EChartsType } from 'echarts/core';
import { useEffect, useEffectEvent, useRef } from 'react';
import { init } from './echarts';
import { usePalette } from './usePalette';

export type Definition = (palette: Palette, size: Size) => EChartsCoreOption;

export interface ChartProps {
  height: number | string;
  /** Keep it the same from one render to the next: a new function redraws the chart. */
  option: Definition;
  /** A canvas stays fluid with thousands of marks. */
  renderer?: 'svg' | 'canvas';
  onPick?: (series: number, index: number, value: unknown) => void;
}

/** Many marks are drawn over several frames, and the one under the pointer on a layer of its own. */
const progressiveRendering = { progressive: 600, progressiveThreshold: 1500, hoverLayerThreshold: 200 };

export default function Chart({ height, option, renderer = 'svg', onPick }: ChartProps) {
  const { ref: box, ...measured } = useElementSize<HTMLDivElement>();
  const element = useRef<HTMLDivElement>(null);
  const chart = useRef<EChartsType>(null);
  const palette = usePalette();
  const pick = useEffectEvent((series: number, index: number, value: unknown) => onPick?.(series, index, value));

  useEffect(() => {
    const instance = init(element.current, null, { renderer, width: 1, height: 1 });
    instance.on('click', 'series', ({ seriesIndex = 0, dataIndex, value }) => pick(seriesIndex, dataIndex, value));
    chart.current = instance;
    return () => instance.dispose();
  }, [renderer]);

  useEffect(() => {
    const size = { width: Math.floor(measured.width), height: Math.floor(measured.height) };
    if (!chart.current || size.width === 0) return;
    const tooltip = {
      // In the default mode, what a formatter returns is taken as HTML.
      renderMode: 'richText',
      confine: true,
      // On a layer of its own, it moves without the marks being drawn again.
      zlevel: 1,
      backgroundColor: palette.surface,
      borderColor: palette.lineStrong,
      padding: [6, 8],
      textStyle: { color: palette.text, fontFamily, fontSize: 12, lineHeight: 17 },
    };
    const drawn = { animation: false, textStyle: { fontFamily }, ...option(palette, size), tooltip };
    // The resize draws the option that is waiting, so the chart is drawn once.
    chart.current.setOption({ ...drawn, ...progressiveRendering }, { notMerge: true, lazyUpdate: true });
    chart.current.resize(size);
  }, [option, palette, renderer, measured.width, measured.height]);

  return (
    <div ref={box} style={{ height, overflow: 'hidden' }}>
      <div ref={element} />
    </div>
  );
}
