import { Button } from '@mantine/core';
import type { Size } from '@shared/charts/frame';
import { Download } from 'lucide-react';
import { useRef, type ReactNode } from 'react';
import { DropdownMenu } from '../components/Menus';
import { useDataset } from '../datasets/context';
import { saveFile } from '../files';
import { call } from '../transport';
import type { ChartProps, Definition } from './Chart';
import classes from './charts.module.css';
import { LazyChart } from './LazyChart';
import type { PictureFormat } from './picture';
import { usePalette } from './usePalette';

const kinds = { png: { name: 'PNG image', extensions: ['png'] }, svg: { name: 'SVG image', extensions: ['svg'] } };

interface Props extends Pick<ChartProps, 'option' | 'onPick'> {
  label: string;
  /** Follows the dataset's name. */
  fileName: string;
  /** What is saved, where that is more than is in view. */
  whole?: { option: Definition; size: Size };
  /** Controls, beside the one that saves. */
  children?: ReactNode;
}

/** Fills the box that it is in. */
export function SavableChart({ label, fileName, whole, children, ...chart }: Props) {
  const box = useRef<HTMLDivElement>(null);
  const palette = usePalette();
  const { id: datasetId, name } = useDataset();

  function save(format: PictureFormat) {
    const { clientWidth: width, clientHeight: height } = box.current!;
    const { option, size } = whole ?? { option: chart.option, size: { width, height } };
    saveFile(`${name} ${fileName}`, kinds[format], async (target) => {
      const { pictureOf } = await import('./picture');
      const content = pictureOf(option(palette, size), size, format);
      await call('exports.picture', { datasetId, format, content, ...target });
      return { holds: 'the chart' };
    });
  }

  return (
    <div ref={box} className={classes.savable}>
      <div role="img" aria-label={label}>
        <LazyChart height="100%" renderer="canvas" {...chart} />
      </div>
      <div className={classes.controls}>
        {children}
        <DropdownMenu
          items={[
            { label: 'As PNG…', onClick: () => save('png') },
            { label: 'As SVG…', onClick: () => save('svg') },
          ]}
        >
          <Button size="compact-xs" aria-label={`Save: ${label}`} leftSection={<Download />}>
            Save
          </Button>
        </DropdownMenu>
      </div>
    </div>
  );
}
