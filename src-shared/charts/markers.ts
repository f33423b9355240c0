import { palettes, type Palette } from './palette';

/** Okabe and Ito's hues, which people with any common colour blindness tell apart, made to show on each background. */
const onLight = ['#0072b2', '#e69f00', '#009e73', '#cc79a7', '#56b4e9', '#d55e00', '#555c6b'];
const onDark = ['#3d9be0', '#e69f00', '#1fb98c', '#dd8fbb', '#a5dcfb', '#f0702a', '#f0e442'];

/** In a box of 10 by 10: a disc, a triangle, a square, a diamond and a cross. */
const outlines = [
  'M0 5A5 5 0 1 1 10 5A5 5 0 1 1 0 5Z',
  'M5 0L10 10H0Z',
  'M0 0H10V10H0Z',
  'M5 0L10 5L5 10L0 5Z',
  'M3.4 0H6.6V3.4H10V6.6H6.6V10H3.4V6.6H0V3.4H3.4Z',
];

/** Seven colours and five shapes repeat together only after 35 clusters. */
export function markerOf(cluster: number, palette: Palette): { color: string; outline: string } {
  const colors = palette === palettes.dark ? onDark : onLight;
  return { color: colors[cluster % colors.length]!, outline: outlines[cluster % outlines.length]! };
}
