import { palettes, type Palette } from './palette';

/** Okabe and Ito's hues, which people with any common colour blindness tell apart, made to show on each background. */
const onLight = ['#0072b2', '#e69f00', '#009e73', '#cc79a7', '#56b4e9', '#d55e00', '#555c6b'];
const onDark = ['#3d9be0', '#e69f00', '#1fb98c', '#dd8fbb', '#a5dcfb', '#f0702a', '#f0e442'];

/** ECharts' own symbols, the only ones that it can draw in bulk, each with its outline in a box of 10 by 10. */
const shapes = [
  { symbol: 'circle', outline: 'M0 5A5 5 0 1 1 10 5A5 5 0 1 1 0 5Z' },
  { symbol: 'triangle', outline: 'M5 0L10 10H0Z' },
  { symbol: 'rect', outline: 'M0 0H10V10H0Z' },
  { symbol: 'diamond', outline: 'M5 0L10 5L5 10L0 5Z' },
];

/** Seven colours and four shapes repeat together only after 28 clusters. */
export function markerOf(cluster: number, palette: Palette): { color: string; symbol: string; outline: string } {
  const colors = palette === palettes.dark ? onDark : onLight;
  return { color: colors[cluster % colors.length]!, ...shapes[cluster % shapes.length]! };
}
