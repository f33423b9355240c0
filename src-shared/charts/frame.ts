import type { Axis } from '../relations/relations';
import type { Palette } from './palette';
import { plain } from './text';

export interface Size {
  width: number;
  height: number;
}

/** Without quotes, which ECharts would not escape in an SVG's attributes. */
export const fontFamily = 'Inter Variable, system-ui, sans-serif';

/** What every chart with a title has. The plot starts at `plotTop`. */
export function frame(title: string, subtitle: string, palette: Palette, { width }: Size) {
  const fit = { overflow: 'truncate', width: width - 32 };
  return {
    animation: false,
    // A picture is taken at once, and would lack what is drawn in later frames.
    progressive: 0,
    useUTC: true,
    backgroundColor: palette.surface,
    textStyle: { fontFamily },
    title: {
      text: title,
      subtext: subtitle,
      left: 16,
      top: 14,
      padding: 0,
      itemGap: 14,
      textStyle: { ...fit, color: palette.text, fontSize: 13, fontWeight: 600 },
      subtextStyle: { ...fit, color: palette.muted, fontSize: 12 },
    },
  };
}

export const plotTop = 66;

export const axisLabel = (palette: Palette) => ({ color: palette.muted, fontSize: 11, hideOverlap: true });

export const titledAxis = (name: string, palette: Palette) => ({
  name: plain(name, 50),
  nameLocation: 'middle',
  nameGap: 28,
  nameTextStyle: { color: palette.text, fontSize: 12, fontWeight: 500 },
  axisLabel: axisLabel(palette),
  axisLine: { onZero: false, lineStyle: { color: palette.lineStrong } },
  axisTick: { show: false },
  splitLine: { show: true, lineStyle: { color: palette.line } },
});

export const isTime = ({ type }: Axis): boolean => type === 'date' || type === 'datetime';

export const columnAxis = (axis: Axis, palette: Palette) => ({
  ...titledAxis(axis.name, palette),
  ...(isTime(axis)
    ? { type: 'time', boundaryGap: ['2%', '2%'] }
    : { type: 'value', scale: true, minInterval: axis.type === 'integer' ? 1 : 0 }),
});

/** A plot that shrinks until its labels and the titles of its axes fit within these margins. */
export const plotWithin = (margins: { top: number; bottom: number; left?: number; right?: number }) => {
  const box = { left: 16, right: 24, ...margins };
  return { ...box, outerBoundsMode: 'same', outerBoundsContain: 'all' };
};
