import { useVirtualizer } from '@tanstack/react-virtual';
import { memo, useCallback, useDeferredValue, useEffect, useEffectEvent, useRef, type ReactNode } from 'react';
import classes from './components.module.css';

interface Props<Item> {
  label: string;
  items: Item[];
  /** The estimated height of an item, until it is measured. */
  height: number;
  /** Shown when there are no items. */
  empty?: ReactNode;
  /** The index of an item to scroll to at the start. */
  startAt?: number;
  children: (item: Item, index: number) => ReactNode;
}

type Drawn<Item> = { item: Item; index: number; draw: Props<Item>['children'] };
const drawItem = <Item,>({ item, index, draw }: Drawn<Item>) => draw(item, index);
// Scrolling and measuring draw the list again, but not the items that stay.
const Content = memo(drawItem) as typeof drawItem;

/** Fills the space that is left, and draws only the items in view. */
export function VirtualList<Item extends { key: string; label: string }>(props: Props<Item>) {
  const { label, items, height, empty, startAt, children } = props;
  const scroller = useRef<HTMLDivElement>(null);
  // The first items are drawn in slices, after the screen around them.
  const mounted = useDeferredValue(true, false);
  // eslint-disable-next-line react-hooks/incompatible-library -- The React compiler is not in use.
  const list = useVirtualizer({
    count: items.length,
    getScrollElement: () => scroller.current,
    getItemKey: useCallback((index: number) => items[index]!.key, [items]),
    estimateSize: () => height,
    overscan: 8,
  });
  const start = useEffectEvent(() => startAt !== undefined && list.scrollToIndex(startAt, { align: 'start' }));
  useEffect(() => void start(), []);
  return (
    <div ref={scroller} className={classes.virtual}>
      {items.length === 0 && empty}
      <ul aria-label={label} style={{ height: list.getTotalSize() }}>
        {mounted &&
          list.getVirtualItems().map(({ index, key, start }) => (
            <li
              key={key}
              ref={list.measureElement}
              data-index={index}
              aria-label={items[index]!.label}
              aria-posinset={index + 1}
              aria-setsize={items.length}
              style={{ top: start }}
            >
              <Content item={items[index]!} index={index} draw={children} />
            </li>
          ))}
      </ul>
    </div>
  );
}
