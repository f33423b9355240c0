import { Button } from '@mantine/core';
import { useElementSize } from '@mantine/hooks';
import type { Size } from '@shared/charts/frame';
import { heatMapOption, isReadable, type HeatCell } from '@shared/charts/heat-map';
import { methodLabels, type Correlation } from '@shared/relations/relations';
import { ZoomIn, ZoomOut } from 'lucide-react';
import { useCallback, useState } from 'react';
import type { Definition } from '../charts/Chart';
import { SavableChart } from '../charts/SavableChart';
import classes from './relations.module.css';

/** Room for a figure in each cell or, in a wide matrix, at least for each name. */
function savedSize({ variables: { length } }: Correlation): Size {
  const [across, down] = length <= 40 ? [52, 28] : [17, 15];
  return { width: Math.max(760, 220 + length * across), height: Math.max(520, 280 + length * down) };
}

export function HeatMap({ matrix, onOpen }: { matrix: Correlation; onOpen: (x: number, y: number) => void }) {
  const { ref, ...room } = useElementSize<HTMLDivElement>();
  const [zoomWanted, setZoomWanted] = useState(false);
  const crowded = room.width > 0 && !isReadable(matrix, room);
  const zoomed = crowded && zoomWanted;
  const option = useCallback<Definition>(
    (palette, size) => heatMapOption(matrix, palette, size, zoomed),
    [matrix, zoomed],
  );
  const Zoom = zoomed ? ZoomOut : ZoomIn;

  return (
    <div ref={ref} className={classes.chart}>
      <SavableChart
        label={`${methodLabels[matrix.method]} heat map`}
        fileName={`${methodLabels[matrix.method]} correlation`}
        option={option}
        whole={{ option: (palette, size) => heatMapOption(matrix, palette, size), size: savedSize(matrix) }}
        onPick={(_series, _index, cell) => onOpen((cell as HeatCell)[0], (cell as HeatCell)[1])}
      >
        {crowded && (
          <Button size="compact-xs" leftSection={<Zoom />} onClick={() => setZoomWanted(!zoomed)}>
            {zoomed ? 'Fit all' : 'Zoom in'}
          </Button>
        )}
      </SavableChart>
    </div>
  );
}
