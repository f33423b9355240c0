import { useComputedColorScheme } from '@mantine/core';
import { palettes, type Palette } from '@shared/charts/palette';

export const usePalette = (): Palette => palettes[useComputedColorScheme('light', { getInitialValueInEffect: false })];
