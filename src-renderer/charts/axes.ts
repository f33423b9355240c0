import type { Palette } from '../theme/palette';
import { formatTick } from '../wording/numbers';

export const axisLabel = (palette: Palette) => ({ color: palette.muted, fontSize: 11, hideOverlap: true });

export const countAxis = (palette: Palette) => ({
  type: 'value',
  minInterval: 1,
  splitNumber: 3,
  axisLabel: { ...axisLabel(palette), formatter: formatTick },
  splitLine: { lineStyle: { color: palette.line } },
});
