import { lazy, Suspense } from 'react';
import type { ChartProps } from './Chart';

const Chart = lazy(async () => {
  const [loaded, { warmUp }] = await Promise.all([import('./Chart'), import('./warm-up')]);
  await warmUp();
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
