import { lazy, Suspense } from 'react';
import type { ChartProps } from './Chart';

const Chart = lazy(async () => {
  const [loaded, { rehearse }] = await Promise.all([import('./Chart'), import('./rehearse')]);
  await rehearse();
  return loaded;
});

/** Keeps ECharts out of the launch, and holds the chart's space while it loads. */
export function LazyChart(props: ChartProps) {
  return (
    <Suspense fallback={<div style={{ height: props.height }} />}>
      <Chart {...props} />
    </Suspense>
  );
}
