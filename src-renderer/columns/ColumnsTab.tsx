import { Button } from '@mantine/core';
import { counted, formatCount } from '@shared/wording';
import { useVirtualizer } from '@tanstack/react-virtual';
import { Search } from 'lucide-react';
import { useCallback, useEffect, useMemo, useRef, useState } from 'react';
import { flushSync } from 'react-dom';
import { EmptyNotice } from '../components/Notice';
import { SearchBox } from '../components/SearchBox';
import { useDataset } from '../datasets/context';
import { changeView, useView, viewOf } from '../state/views';
import { ColumnDetail } from './ColumnDetail';
import { ColumnHeadings, ColumnRow } from './ColumnRow';
import classes from './columns.module.css';

const rowHeight = 39;

export function ColumnsTab() {
  const { id, profile } = useDataset();
  const { variables } = profile;
  const { openColumns } = useView(id);
  const [search, setSearch] = useState('');
  const scroller = useRef<HTMLDivElement>(null);

  const listed = useMemo(() => {
    const wanted = search.trim().toLowerCase();
    return [...variables.keys()].filter((column) => variables[column]!.name.toLowerCase().includes(wanted));
  }, [variables, search]);

  // eslint-disable-next-line react-hooks/incompatible-library -- The React compiler is not in use.
  const list = useVirtualizer({
    count: listed.length,
    getScrollElement: () => scroller.current,
    getItemKey: useCallback((index: number) => listed[index]!, [listed]),
    estimateSize: () => rowHeight,
    overscan: 6,
  });

  useEffect(() => {
    const last = viewOf(id).openColumns.at(-1);
    if (last !== undefined) list.scrollToIndex(last, { align: 'start' });
  }, [id, list]);

  const toggle = useCallback(
    (column: number) => {
      const open = viewOf(id).openColumns;
      const openColumns = open.includes(column) ? open.filter((other) => other !== column) : [...open, column];
      flushSync(() => changeView(id, { openColumns }));
      scroller.current?.querySelector(`[data-column="${column}"]`)?.scrollIntoView({ block: 'nearest' });
    },
    [id],
  );

  return (
    <div className={classes.tab}>
      <div className={classes.toolbar}>
        <SearchBox label="Find a column" text={search} onChange={setSearch} />
        <span className="muted" role="status">
          {listed.length < variables.length && `${formatCount(listed.length)} of `}
          {counted(variables.length, 'column')}
        </span>
        {openColumns.length > 0 && (
          <Button variant="default" ml="auto" onClick={() => changeView(id, { openColumns: [] })}>
            Close all
          </Button>
        )}
      </div>
      <ColumnHeadings />
      <div ref={scroller} className={classes.list}>
        {listed.length === 0 && <EmptyNotice icon={Search} title="No column has that in its name" />}
        <ul aria-label="Columns" style={{ height: list.getTotalSize() }}>
          {list.getVirtualItems().map(({ index, key, start }) => {
            const column = listed[index]!;
            const variable = variables[column]!;
            const open = openColumns.includes(column);
            return (
              <li
                key={key}
                ref={list.measureElement}
                data-index={index}
                data-column={column}
                aria-label={variable.name}
                aria-posinset={index + 1}
                aria-setsize={listed.length}
                className={classes.item}
                style={{ top: start }}
              >
                <ColumnRow variable={variable} column={column} open={open} onToggle={toggle} />
                {open && <ColumnDetail variable={variable} column={column} />}
              </li>
            );
          })}
        </ul>
      </div>
    </div>
  );
}
