const light = {
  page: '#f7f8fa',
  surface: '#ffffff',
  sidebar: '#f0f2f5',
  hover: '#1b25400d',
  line: '#e3e6eb',
  lineStrong: '#cdd2da',
  text: '#1b2130',
  muted: '#5d6678',
  faint: '#98a0af',
  accent: '#2f5fd0',
  accentWash: '#2f5fd01c',
  chart: '#7d9ce3',
  ranked: '#a9b3c7',
  good: '#17795e',
  valid: '#7cc4ae',
  missing: '#96600a',
  missingFill: '#eab04a',
  missingWash: '#eab04a24',
  mismatched: '#c22f45',
  mismatchedWash: '#e0455c1c',
};

export type Palette = typeof light;

const dark: Palette = {
  page: '#15171c',
  surface: '#1b1e25',
  sidebar: '#111317',
  hover: '#ffffff0d',
  line: '#2a2e38',
  lineStrong: '#3b414e',
  text: '#e2e5ec',
  muted: '#99a1b2',
  faint: '#626a7b',
  accent: '#8aacf8',
  accentWash: '#6f96f02b',
  chart: '#5478c8',
  ranked: '#5b667e',
  good: '#5cc9a5',
  valid: '#35806a',
  missing: '#e8b55c',
  missingFill: '#d19a37',
  missingWash: '#e8b55c1a',
  mismatched: '#f58293',
  mismatchedWash: '#f0566e24',
};

/** Style sheets read these as variables, `accentWash` as `--accent-wash`. Charts read them directly. */
export const palettes = { light, dark };
