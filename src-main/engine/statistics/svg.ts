import { init } from 'echarts';
import type { Size } from '@shared/charts/frame';
import { heatMapOption } from '@shared/charts/heat-map';
import { palettes } from '@shared/charts/palette';
import { clustersOption } from '@shared/charts/scatter';
import { suggestionOption } from '@shared/charts/suggestion';
import type { Clustering, ClusterSuggestion, Correlation } from '@shared/relations/relations';

export type Drawable = Correlation | Clustering | ClusterSuggestion;

function optionOf(result: Drawable, size: Size) {
  if ('coefficients' in result) return heatMapOption(result, palettes.light, size);
  if ('trials' in result) return suggestionOption(result, palettes.light, size);
  return clustersOption(result, palettes.light, size);
}

export function svgOf(result: Drawable, size: Size): string {
  const chart = init(null, null, { renderer: 'svg', ssr: true, ...size });
  try {
    chart.setOption(optionOf(result, size));
    return chart.renderToSVGString();
  } finally {
    chart.dispose();
  }
}
