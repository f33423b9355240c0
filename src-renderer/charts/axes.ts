import { axisLabel } from '@shared/charts/frame';
import type { Palette } from '@shared/charts/palette';
import { formatTick } from '../wording/numbers';

export const countAxis = (palette: Palette) => ({
  type: 'value',
  minInterval: 1,
  splitNumber: 3,
  axisLabel: { ...axisLabel(palette), formatter: formatTick },
  splitLine: { lineStyle: { color: palette.line } },
});
