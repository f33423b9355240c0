import type { PairDetail } from '../relations/relations';
import { counted } from '../wording';
import { axisLabel, columnAxis, frame, plotTop, plotWithin, titledAxis, type Size } from './frame';
import type { Palette } from './palette';
import { formatPosition, plain } from './text';

/** A box plot of a number for each category. */
export function groupsOption(pair: PairDetail & { kind: 'groups' }, palette: Palette, size: Size) {
  const { category, value, groups, count, countOther } = pair;
  const show = (at: number) => formatPosition(at, value.type);
  const describe = ({ label, count: rows, min, q1, median, q3, max }: (typeof groups)[number]) =>
    `${plain(label)}: ${counted(rows, 'row')}\nMedian ${show(median)}\nQuartiles ${show(q1)} to ${show(q3)}\nRange ${show(min)} to ${show(max)}`;
  const subtitle = `${counted(count - countOther, 'row')} · Boxes span the quartiles, and whiskers the whole range`;
  return {
    ...frame(`${plain(value.name)} by ${plain(category.name)}`, subtitle, palette, size),
    grid: plotWithin({ top: plotTop, bottom: 12 }),
    xAxis: columnAxis(value, palette),
    yAxis: {
      ...titledAxis(category.name, palette),
      type: 'category',
      inverse: true,
      data: groups.map((_, index) => String(index)),
      splitLine: { show: false },
      axisLabel: {
        ...axisLabel(palette),
        interval: 0,
        hideOverlap: false,
        formatter: (index: string) => plain(groups[Number(index)]!.label, 20),
      },
    },
    series: [
      {
        type: 'boxplot',
        layout: 'horizontal',
        data: groups.map(({ min, q1, median, q3, max }) => [min, q1, median, q3, max]),
        boxWidth: [5, 26],
        itemStyle: { color: palette.unrelated, borderColor: palette.accent, borderWidth: 1.5 },
        tooltip: { formatter: ({ dataIndex }: { dataIndex: number }) => describe(groups[dataIndex]!) },
      },
    ],
  };
}
