import { measureLabel, methodLabels, type Correlation, type Measure } from '../relations/relations';
import { counted } from '../wording';
import { axisLabel, fontFamily, frame, plotTop, titledAxis, type Size } from './frame';
import type { Palette } from './palette';
import { formatCoefficient, plain } from './text';

/** Across, down, and the coefficient. */
export type HeatCell = [x: number, y: number, value: number];

export const measureSigns: Record<Measure, string> = { coefficient: '', cramersV: 'V', correlationRatio: 'η' };

const kinds = ['coefficient', 'cramersV', 'correlationRatio', 'undefined'] as const;
const readable = { width: 42, height: 18 };
const longestName = 20;
const reasonsShown = 2;

function layoutOf({ variables, reasons }: Correlation, size: Size) {
  const all = [...new Set(reasons.flat())].filter((reason) => reason !== null);
  const notes = all.slice(0, reasonsShown).map((reason) => `Undefined (n/a, ×): ${plain(reason, 200)}`);
  if (all.length > reasonsShown) notes.push(`And for ${counted(all.length - reasonsShown, 'other reason')}.`);
  const name = 6.4 * Math.min(longestName + 1, Math.max(...variables.map(({ length }) => length)));
  const left = name + 46;
  const width = size.width - left - 28;
  const slanted = name + 6 > width / variables.length;
  const names = slanted ? name * 0.71 + 18 : 26;
  const footer = 34 + notes.length * 15;
  const height = size.height - plotTop - names - 24 - footer;
  return { notes, name, names, slanted, footer, grid: { left, top: plotTop, width, height } };
}

/** Whether every cell has room for its figure. */
export function isReadable(correlation: Correlation, size: Size): boolean {
  const { width, height } = layoutOf(correlation, size).grid;
  return Math.min(width / readable.width, height / readable.height) >= correlation.variables.length;
}

function describe(correlation: Correlation, [x, y]: HeatCell): string {
  const { variables, coefficients, measures, counts, reasons, method } = correlation;
  const [value, measure] = [coefficients[y]![x], measures[y]![x]];
  const finding =
    typeof value === 'number' && measure
      ? `${measureLabel(measure, method)} ${formatCoefficient(value)}, over ${counted(counts[y]![x]!, 'row')}`
      : `Undefined. ${plain(reasons[y]![x] ?? '', 200).replace(/(.{50,}?) /g, '$1\n')}`;
  return `${plain(variables[y]!)} and ${plain(variables[x]!)}\n${finding}`;
}

/** `zoomed` shows as many cells as have room for their figures, with bars to scroll to the rest. */
export function heatMapOption(correlation: Correlation, palette: Palette, size: Size, zoomed = false) {
  const { variables, coefficients, measures, method, count } = correlation;
  const { notes, name, names, slanted, footer, grid } = layoutOf(correlation, size);
  const fitting = (room: number, cell: number) =>
    Math.min(variables.length, zoomed ? Math.floor(room / cell) : Infinity);
  const across = fitting(grid.width, readable.width + 4);
  const down = fitting(grid.height, readable.height + 6);
  const cell = { width: grid.width / across, height: grid.height / down };
  const figures = cell.width >= readable.width && cell.height >= readable.height;
  const signs = Math.min(cell.width, cell.height) >= 11;

  const cells = new Map(kinds.map((kind) => [kind, [] as HeatCell[]]));
  for (const [y, row] of coefficients.entries())
    for (const [x, value] of row.entries())
      if (x !== y) cells.get(value === null ? 'undefined' : measures[y]![x]!)!.push([x, y, value ?? 0]);
  const present = kinds.filter((kind) => cells.get(kind)!.length > 0);

  function label(kind: (typeof kinds)[number], value: number): string {
    if (kind === 'undefined') return cell.width >= 22 ? 'n/a' : '×';
    if (figures || (kind === 'coefficient' && cell.width >= 31))
      return `${measureSigns[kind]} ${formatCoefficient(value, 2)}`.trim();
    return measureSigns[kind] || (Math.abs(value) < 0.3 ? '' : value < 0 ? '−' : '+');
  }

  const scales = {
    coefficient: {
      min: -1,
      text: ['1', `${methodLabels[method]}  −1`],
      colors: [palette.negative, palette.unrelated, palette.positive],
    },
    cramersV: {
      min: 0,
      text: ['1', `V: ${measureLabel('cramersV', method)}  0`],
      colors: [palette.unrelated, palette.cramersV],
    },
    correlationRatio: {
      min: 0,
      text: ['1', `η: ${measureLabel('correlationRatio', method)}  0`],
      colors: [palette.unrelated, palette.correlationRatio],
    },
    undefined: { min: 0, text: ['', ''], colors: [palette.surface, palette.surface] },
  };
  const bar = size.width < 640 ? 36 : 64;
  const keyWidth = (kind: (typeof kinds)[number]) => scales[kind].text[1]!.length * 5.6 + bar + 40;

  const axis = (nameGap: number, rotate: number, room: number) => ({
    ...titledAxis('Column', palette),
    type: 'category',
    data: variables.map((_, index) => String(index)),
    nameGap,
    nameMoveOverlap: false,
    axisLine: { show: false },
    splitLine: { show: false },
    axisLabel: {
      ...axisLabel(palette),
      hideOverlap: false,
      rotate,
      interval: Math.ceil((rotate ? 16 : 12) / room) - 1,
      formatter: (index: string) => plain(variables[Number(index)]!, longestName),
    },
  });
  const scroll = {
    type: 'slider',
    zoomLock: true,
    brushSelect: false,
    showDetail: false,
    showDataShadow: false,
    handleSize: 0,
    moveHandleSize: 0,
    borderColor: 'transparent',
    backgroundColor: palette.unrelated,
    fillerColor: palette.faint,
    startValue: 0,
  };

  return {
    ...frame(
      `${methodLabels[method]} correlation`,
      `${counted(variables.length, 'column')}, ${counted(count, 'row')}`,
      palette,
      size,
    ),
    grid: { ...grid, outerBoundsMode: 'none' },
    xAxis: axis(names + 4, slanted ? 45 : 0, cell.width),
    yAxis: { ...axis(name + 16, 0, cell.height), inverse: true },
    dataZoom: zoomed
      ? [
          {
            ...scroll,
            xAxisIndex: 0,
            endValue: across - 1,
            left: grid.left,
            width: grid.width,
            top: grid.top - 14,
            height: 8,
          },
          { ...scroll, yAxisIndex: 0, endValue: down - 1, top: grid.top, height: grid.height, right: 14, width: 8 },
          { type: 'inside', xAxisIndex: 0, zoomOnMouseWheel: false },
          { type: 'inside', yAxisIndex: 0, zoomOnMouseWheel: false, moveOnMouseWheel: true },
        ]
      : [],
    visualMap: present.map((kind, seriesIndex) => ({
      type: 'continuous',
      show: kind !== 'undefined',
      seriesIndex,
      dimension: 2,
      min: scales[kind].min,
      max: 1,
      inRange: { color: scales[kind].colors },
      text: scales[kind].text,
      textGap: 5,
      textStyle: { color: palette.muted, fontSize: 11 },
      orient: 'horizontal',
      itemWidth: 9,
      itemHeight: bar,
      hoverLink: false,
      padding: 0,
      left: present.slice(0, seriesIndex).reduce((left, before) => left + keyWidth(before), 16),
      top: size.height - footer + 8,
    })),
    graphic: notes.map((text, line) => ({
      type: 'text',
      silent: true,
      left: 16,
      top: size.height - footer + 27 + line * 15,
      style: { text, fill: palette.muted, fontSize: 11, fontFamily, width: size.width - 32, overflow: 'truncate' },
    })),
    series: present.map((kind) => ({
      type: 'heatmap',
      data: cells
        .get(kind)!
        .map((value) => (signs && Math.abs(value[2]) > 0.62 ? { value, label: { color: palette.surface } } : value)),
      label: {
        show: signs,
        color: kind === 'undefined' ? palette.muted : palette.text,
        fontSize: figures && cell.width >= 50 ? 11 : 10,
        formatter: ({ value }: { value: HeatCell }) => label(kind, value[2]),
      },
      itemStyle: {
        borderColor: kind === 'undefined' ? palette.line : palette.surface,
        borderWidth: signs || kind === 'undefined' ? 1 : 0,
      },
      emphasis: { itemStyle: { borderColor: palette.text, borderWidth: 1.5 } },
      tooltip: { formatter: ({ value }: { value: HeatCell }) => describe(correlation, value) },
    })),
  };
}
