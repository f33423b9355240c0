import { useRef } from 'react';
import classes from './grid.module.css';
import { clamp } from './viewport';

const narrowest = 72;
const widest = 1200;

/** A double click asks for `undefined`, the column's own width. */
export function ColumnResizer(props: { name: string; width: number; onResize: (width?: number) => void }) {
  const { name, width, onResize } = props;
  const leftEdge = useRef(0);
  const resize = (to: number) => onResize(clamp(Math.round(to), narrowest, widest));
  return (
    <div
      className={classes.resizer}
      role="separator"
      tabIndex={0}
      aria-label={`Width of ${name}`}
      aria-orientation="vertical"
      aria-valuemin={narrowest}
      aria-valuemax={widest}
      aria-valuenow={width}
      onPointerDown={(event) => {
        leftEdge.current = event.clientX - width;
        event.currentTarget.setPointerCapture(event.pointerId);
      }}
      onPointerMove={(event) => {
        if (event.currentTarget.hasPointerCapture(event.pointerId)) resize(event.clientX - leftEdge.current);
      }}
      onDoubleClick={() => onResize()}
      onKeyDown={(event) => {
        const step = { ArrowLeft: -20, ArrowRight: 20 }[event.key];
        if (!step) return;
        event.preventDefault();
        resize(width + step);
      }}
    />
  );
}
