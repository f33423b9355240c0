import type { Size } from '@shared/charts/frame';
import type { EChartsCoreOption } from 'echarts/core';
import { init } from './echarts';

export type PictureFormat = 'png' | 'svg';

/** The text of an SVG, or a PNG in base 64 at twice the size. */
export function pictureOf(option: EChartsCoreOption, size: Size, format: PictureFormat): string {
  const chart =
    format === 'svg'
      ? init(null, null, { ...size, renderer: 'svg', ssr: true })
      : init(document.createElement('canvas'), null, { ...size, renderer: 'canvas', devicePixelRatio: 2 });
  try {
    chart.setOption(option);
    return format === 'svg' ? chart.renderToSVGString() : chart.getDataURL({ pixelRatio: 2 }).split(',')[1]!;
  } finally {
    chart.dispose();
  }
}
