import { formatCount } from '@shared/wording';
import {
  useEffect,
  useEffectEvent,
  useId,
  useImperativeHandle,
  useMemo,
  useRef,
  useState,
  type KeyboardEvent,
  type PointerEvent,
  type ReactNode,
  type Ref,
} from 'react';
import { FailureNotice, LoadingNotice } from '../components/Notice';
import { CellBar } from './CellBar';
import { CellDialog, type InspectedCell } from './CellDialog';
import { ColumnResizer } from './ColumnResizer';
import { copyBlock } from './copy';
import classes from './grid.module.css';
import { GridCell } from './GridCell';
import { usePages, type LoadedCell, type RowCount, type RowSource } from './pages';
import { blockOf, cellAfterKey, within, type Cell, type Selection } from './selection';
import { useScroll } from './useScroll';
import {
  clamp,
  columnAt,
  contentHeight,
  edgesOf,
  indexesOf,
  revealing,
  rowHeight,
  visibleColumns,
  visibleRows,
} from './viewport';

export interface GridColumn {
  name: string;
  /** Until the user changes it. */
  width: number;
  numeric: boolean;
  sorted?: 'ascending' | 'descending';
}

export interface GridHandle {
  /** Selects the row at a position counted from 0, and brings it into view. */
  goTo(position: number): void;
}

interface Props {
  ref?: Ref<GridHandle>;
  label: string;
  columns: GridColumn[];
  /** With other filters or another sort, the grid goes back to its top and keeps its columns where they are. */
  source: RowSource;
  count: RowCount;
  /** The highest row number that can appear. */
  lastRowNumber: number;
  /** A column to bring into view at the start. */
  firstColumn?: number;
  headerHeight: number;
  renderHeader: (column: number) => ReactNode;
  explain: (cell: LoadedCell, column: number) => Pick<InspectedCell, 'mark' | 'reasons'>;
  /** Why a cell's row fails, since the cells to blame may be out of view. */
  explainRow: (cell: LoadedCell) => string[];
  /** More about the selected cell, for the bar under the grid. */
  renderNote: (cell: InspectedCell) => ReactNode;
  /** Shown when there are no rows. */
  empty: ReactNode;
}

export function Grid(props: Props) {
  const { ref, label, columns, source, count, lastRowNumber, firstColumn, headerHeight } = props;
  const { renderHeader, explain, explainRow, renderNote, empty } = props;
  const id = useId();
  const scroller = useRef<HTMLDivElement>(null);
  const dragging = useRef<'cells' | 'rows' | null>(null);
  const [resized, setResized] = useState<Record<number, number | undefined>>({});
  const [chosen, setChosen] = useState<{ source: RowSource; total: number; selection: Selection } | null>(null);
  const [opened, setOpened] = useState<Cell | null>(null);

  // While the same filters are counted again, as after a step, the last count holds the scroll in place.
  const { filters, sort } = source.query;
  const [counted, setCounted] = useState({ filters, total: 0 });
  const total = count.total ?? (counted.filters === filters ? counted.total : 0);
  if (counted.filters !== filters || counted.total !== total) setCounted({ filters, total });
  const { width, extent, left, offset, scrollTo, scrollBy } = useScroll(scroller, total, headerHeight);
  const edges = useMemo(() => edgesOf(columns.map((c, index) => resized[index] ?? c.width)), [columns, resized]);
  const gutter = Math.max(44, formatCount(lastRowNumber).length * 7.5 + 18);
  const rows = visibleRows(offset, extent);
  const across = visibleColumns(Math.max(0, left - 200), width + 400, edges);
  const last = { row: total - 1, column: columns.length - 1 };
  const selection = chosen?.source === source && chosen.total === total ? chosen.selection : null;
  const pages = usePages(source, columns.length, total, { rows, columns: across }, selection?.anchor);
  const { failure, retry } = count.failure ? count : pages;
  const block = selection && blockOf(selection);
  const placeOf = (column: number) => ({ left: gutter + edges[column]!, width: edges[column + 1]! - edges[column]! });

  const select = (anchor: Cell, head = anchor) => setChosen({ source, total, selection: { anchor, head } });
  const copy = () => block && void copyBlock(block, source);

  function revealColumn(column: number) {
    const element = scroller.current!;
    const target = { start: edges[column]!, end: edges[column + 1]! };
    element.scrollTo({ left: revealing(target, element.scrollLeft, element.clientWidth - gutter) });
  }

  function reveal({ row, column }: Cell) {
    scrollTo(revealing({ start: row * rowHeight, end: (row + 1) * rowHeight }, offset, extent.height));
    revealColumn(column);
  }

  useImperativeHandle(ref, () => ({
    goTo(position) {
      const row = clamp(position, 0, last.row);
      select({ row, column: selection?.anchor.column ?? columnAt(left, edges) });
      scrollTo(row * rowHeight - extent.height / 3);
      scroller.current!.focus();
    },
  }));

  const start = useEffectEvent(() => firstColumn !== undefined && revealColumn(firstColumn));
  useEffect(() => void start(), []);

  const rewind = useEffectEvent(() => scrollTo(0));
  useEffect(() => rewind(), [filters, sort]);

  // Edit > Copy sends no key, and with no text selected its event goes to the body.
  const onCopy = useEffectEvent(() => document.activeElement === scroller.current && copy());
  useEffect(() => {
    const listener = () => onCopy();
    document.addEventListener('copy', listener);
    return () => document.removeEventListener('copy', listener);
  }, []);

  function onKeyDown(event: KeyboardEvent) {
    if (event.target !== event.currentTarget || total === 0) return;
    const command = event.ctrlKey || event.metaKey;
    const corner = { row: rows.start, column: columnAt(left, edges) };
    const from = (event.shiftKey ? selection?.head : selection?.anchor) ?? corner;
    const to = cellAfterKey(event.key, command, from, last, Math.max(1, Math.floor(extent.height / rowHeight)));
    if (to) {
      const head = selection || command ? to : corner;
      select(event.shiftKey ? (selection?.anchor ?? corner) : head, head);
      reveal(head);
    } else if (command && event.key.toLowerCase() === 'a') select({ row: 0, column: 0 }, last);
    else if (command && event.key.toLowerCase() === 'c') copy();
    else if ((event.key === 'Enter' || event.key === ' ') && selection) setOpened(selection.anchor);
    else if (event.key === 'Escape') setChosen(null);
    else return;
    event.preventDefault();
  }

  /** Measured from the top left of the first cell's place in the window. */
  function pointOf({ clientX, clientY }: PointerEvent) {
    const box = scroller.current!.getBoundingClientRect();
    const x = clientX - box.left - gutter;
    const y = clientY - box.top - headerHeight;
    const row = clamp(Math.floor((offset + y) / rowHeight), 0, last.row);
    return { x, y, cell: { row, column: columnAt(left + x, edges) } };
  }

  function onPointerDown(event: PointerEvent) {
    if (event.button !== 0) return;
    const { x, cell } = pointOf(event);
    const anchor = (event.shiftKey && selection?.anchor) || cell;
    dragging.current = x < 0 ? 'rows' : 'cells';
    if (x < 0) select({ row: anchor.row, column: 0 }, { row: cell.row, column: last.column });
    else select(anchor, cell);
    event.currentTarget.setPointerCapture(event.pointerId);
  }

  function onPointerMove(event: PointerEvent) {
    if (!dragging.current || !selection) return;
    const { x, y, cell } = pointOf(event);
    select(selection.anchor, dragging.current === 'rows' ? { row: cell.row, column: last.column } : cell);
    scrollBy(y - clamp(y, 0, extent.height));
    if (dragging.current === 'cells') scroller.current!.scrollBy({ left: x - clamp(x, 0, width - gutter) });
  }

  function inspect({ row, column }: Cell) {
    const cell = pages.cell(row, column);
    return cell && { ...cell, column, name: columns[column]!.name, ...explain(cell, column) };
  }

  const active = selection?.anchor;
  const activeShown = active && within(rows, active.row) && within(across, active.column);
  const openedCell = opened && inspect(opened);

  return (
    <div className={classes.grid}>
      <div className={classes.window}>
        <div
          ref={scroller}
          className={classes.scroller}
          style={{ scrollPaddingLeft: gutter }}
          role="grid"
          tabIndex={0}
          aria-label={label}
          aria-busy={count.total === null}
          aria-rowcount={total + 1}
          aria-colcount={columns.length + 1}
          aria-multiselectable
          aria-activedescendant={activeShown ? id : undefined}
          onKeyDown={onKeyDown}
        >
          <div style={{ width: gutter + edges.at(-1)!, height: headerHeight + contentHeight(total), minWidth: '100%' }}>
            <div className={classes.pinned}>
              <div role="row" aria-rowindex={1} className={classes.header} style={{ height: headerHeight }}>
                <div role="columnheader" aria-label="Row" className={classes.number} style={{ width: gutter }} />
                {indexesOf(across).map((column) => (
                  <div
                    key={column}
                    role="columnheader"
                    aria-colindex={column + 2}
                    aria-label={columns[column]!.name}
                    aria-sort={columns[column]!.sorted}
                    className={classes.heading}
                    style={placeOf(column)}
                  >
                    {renderHeader(column)}
                    <ColumnResizer
                      name={columns[column]!.name}
                      width={placeOf(column).width}
                      onResize={(to) => setResized((widths) => ({ ...widths, [column]: to }))}
                    />
                  </div>
                ))}
              </div>
              <div
                role="rowgroup"
                className={classes.body}
                style={{ height: Math.min(extent.height, contentHeight(total)) }}
                onPointerDown={onPointerDown}
                onPointerMove={onPointerMove}
                onLostPointerCapture={() => (dragging.current = null)}
                onDoubleClick={() => setOpened(active ?? null)}
              >
                {indexesOf(rows).map((row) => {
                  const loaded = pages.cell(row, across.start) ?? pages.cell(row, across.end - 1);
                  const failed = (loaded && explainRow(loaded).join('\n')) || undefined;
                  const inBlock = block !== null && within(block.rows, row);
                  return (
                    <div
                      key={row}
                      role="row"
                      aria-rowindex={row + 2}
                      className={classes.row}
                      style={{ top: row * rowHeight - offset, height: rowHeight }}
                    >
                      <div
                        role="rowheader"
                        className={classes.number}
                        data-lit={inBlock}
                        data-failed={failed && true}
                        title={failed}
                        style={{ width: gutter }}
                      >
                        {loaded && formatCount(loaded.row)}
                      </div>
                      {indexesOf(across).map((column) => {
                        const cell = inspect({ row, column });
                        return (
                          <GridCell
                            key={column}
                            {...placeOf(column)}
                            activeId={active?.row === row && active.column === column ? id : undefined}
                            column={column}
                            numeric={columns[column]!.numeric}
                            selected={inBlock && within(block.columns, column)}
                            text={cell?.text}
                            mark={cell?.mark}
                            missing={cell?.faults[0]?.kind === 'missing'}
                            reason={cell?.reasons.join(' ')}
                          />
                        );
                      })}
                    </div>
                  );
                })}
              </div>
            </div>
          </div>
        </div>
        {(failure || total === 0) && (
          <div className={classes.cover} style={{ top: headerHeight, width, height: extent.height }}>
            {failure ? (
              <FailureNotice title="The rows could not be shown" message={failure.message} onRetry={retry} />
            ) : count.total === null ? (
              <LoadingNotice label="Finding rows" />
            ) : (
              empty
            )}
          </div>
        )}
      </div>
      <CellBar
        cell={active && inspect(active)}
        block={block}
        renderNote={renderNote}
        onOpen={() => setOpened(active ?? null)}
        onCopy={copy}
      />
      {openedCell && (
        <CellDialog
          cell={openedCell}
          onClose={() => {
            setOpened(null);
            scroller.current!.focus();
          }}
        />
      )}
    </div>
  );
}
