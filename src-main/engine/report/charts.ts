import type { Bin, Variable } from '@shared/columns/profile';
import { formatCount, formatEdge } from '@shared/wording';
import { markup, type Html } from './html';

const height = 64;
const percent = (share: number) => `${Number((100 * share).toFixed(2))}%`;

/** Shares side by side, each with the class that colours it. */
export function bar(label: string, parts: [kind: string, share: number][]): Html {
  let start = 0;
  const blocks = parts
    .filter(([, share]) => share > 0)
    .map(([kind, share]) => {
      // A share too small to see still gets a sliver.
      const width = Math.max(share, 0.012);
      const x = Math.min(start, 1 - width);
      start += share;
      return markup`<rect class="${kind}" x="${percent(x)}" width="${percent(width)}" height="8"/>`;
    });
  return markup`<svg class="bar" height="8" role="img" aria-label="${label}">${blocks}</svg>`;
}

export function qualityBar({ countValid, countMismatched, countMissing }: Variable, rows: number): Html {
  const counts = Object.entries({ valid: countValid, mismatched: countMismatched, missing: countMissing });
  return bar(
    counts.map(([kind, cells]) => `${formatCount(cells)} ${kind}`).join(', '),
    counts.map(([kind, cells]) => [kind, cells / rows]),
  );
}

export function histogram({ name, type }: Variable, bins: Bin[]): Html {
  const tallest = Math.max(1, ...bins.map(({ count }) => count));
  const columns = bins.map(({ from, to, count }, place) => {
    const size = count === 0 ? 0 : Math.max(1, Math.round((height * count) / tallest));
    return markup`<rect class="chart" x="${percent(place / bins.length)}" width="${percent(0.9 / bins.length)}" y="${height - size}" height="${size}"><title>From ${formatEdge(from, type)}, below ${formatEdge(to, type)}: ${formatCount(count)}</title></rect>`;
  });
  return markup`<svg class="histogram" height="${height}" role="img" aria-label="Histogram of ${name}">${columns}</svg>
<p class="axis"><span>${formatEdge(bins[0]!.from, type)}</span><span>tallest bar ${formatCount(tallest)}</span><span>${formatEdge(bins.at(-1)!.to, type)}</span></p>`;
}
