import { useEffect, useEffectEvent, useLayoutEffect, useRef, useState, type RefObject } from 'react';
import { clamp, isScaled, lastOffset, offsetAt, scrollTopAt } from './viewport';

/**
 * Keeps the offset into the table, and the scroll bar in step with it. In a tall table one pixel of the bar is
 * many rows, so the wheel and the keys set the offset directly. Only dragging the bar computes it from `scrollTop`.
 */
export function useScroll(scroller: RefObject<HTMLElement | null>, rows: number, headerHeight: number) {
  const [size, setSize] = useState({ width: 0, height: 0 });
  const [left, setLeft] = useState(0);
  const [offset, setOffset] = useState(0);
  const latest = useRef({ offset: 0, scrollTop: 0 });
  const extent = { rows, height: Math.max(0, size.height - headerHeight) };

  function scrollTo(to: number) {
    const element = scroller.current!;
    const next = clamp(Math.round(to), 0, lastOffset(extent));
    element.scrollTo({ top: scrollTopAt(next, extent) });
    latest.current = { offset: next, scrollTop: element.scrollTop };
    setOffset(next);
  }

  const scrollBy = (pixels: number) => scrollTo(latest.current.offset + pixels);

  const onScroll = useEffectEvent(({ scrollTop, scrollLeft }: HTMLElement) => {
    setLeft(scrollLeft);
    if (scrollTop === latest.current.scrollTop) return;
    latest.current = { offset: offsetAt(scrollTop, extent), scrollTop };
    setOffset(latest.current.offset);
  });

  const onWheel = useEffectEvent((event: WheelEvent) => {
    if (!isScaled(rows) || event.ctrlKey || event.shiftKey) return;
    event.preventDefault();
    scroller.current!.scrollBy({ left: event.deltaX });
    scrollBy(event.deltaY);
  });

  useLayoutEffect(() => {
    const element = scroller.current!;
    const observer = new ResizeObserver(() => setSize({ width: element.clientWidth, height: element.clientHeight }));
    observer.observe(element);
    return () => observer.disconnect();
  }, [scroller]);

  useEffect(() => {
    const element = scroller.current!;
    const listening = new AbortController();
    const { signal } = listening;
    element.addEventListener('scroll', () => onScroll(element), { signal });
    element.addEventListener('wheel', (event) => onWheel(event), { signal, passive: false });
    return () => listening.abort();
  }, [scroller]);

  return { width: size.width, extent, left, offset: Math.min(offset, lastOffset(extent)), scrollTo, scrollBy };
}
